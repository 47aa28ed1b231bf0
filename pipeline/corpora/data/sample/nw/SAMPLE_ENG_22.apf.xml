<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_22.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_22">
<entity ID="SAMPLE_ENG_22-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_22-E1-1" TYPE="NOM">
    <extent><charseq START="40" END="44">staff</charseq></extent>
    <head><charseq START="40" END="44">staff</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_22-E2" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_22-E2-2" TYPE="NOM">
    <extent><charseq START="66" END="73">terminal</charseq></extent>
    <head><charseq START="66" END="73">terminal</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_22-E3" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_22-E3-3" TYPE="NAM">
    <extent><charseq START="78" END="83">Ostrel</charseq></extent>
    <head><charseq START="78" END="83">Ostrel</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_22-E4" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_22-E4-4" TYPE="NAM">
    <extent><charseq START="112" END="121">Varnia Air</charseq></extent>
    <head><charseq START="112" END="121">Varnia Air</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_22-R1" TYPE="PART-WHOLE">
  <relation_argument REFID="SAMPLE_ENG_22-E2" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_22-E3" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_22-R1-1">
    <extent><charseq START="66" END="83">terminal in Ostrel</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_22-E2-2" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_22-E3-3" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_22-EV1" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_22-E1" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_22-E2" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_22-EV1-1">
    <extent><charseq START="32" END="109">Airport staff demonstrated at the terminal in Ostrel, angry at unpaid
overtime</charseq></extent>
    <anchor><charseq START="46" END="57">demonstrated</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_22-E1-1" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_22-E2-2" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_22-EV2" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_22-EV2-1">
    <extent><charseq START="149" END="186">The strikes continued
into the weekend</charseq></extent>
    <anchor><charseq START="153" END="159">strikes</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
