<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_12.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_12">
<entity ID="SAMPLE_ENG_12-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_12-E1-1" TYPE="NOM">
    <extent><charseq START="32" END="37">Miners</charseq></extent>
    <head><charseq START="32" END="37">Miners</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_12-E1-4" TYPE="PRO">
    <extent><charseq START="82" END="86">their</charseq></extent>
    <head><charseq START="82" END="86">their</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_12-E2" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_12-E2-2" TYPE="NAM">
    <extent><charseq START="50" END="54">Lyset</charseq></extent>
    <head><charseq START="50" END="54">Lyset</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_12-E3" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_12-E3-3" TYPE="NAM">
    <extent><charseq START="62" END="76">Grey Ridge Coal</charseq></extent>
    <head><charseq START="62" END="76">Grey Ridge Coal</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_12-E3-5" TYPE="NOM">
    <extent><charseq START="102" END="105">firm</charseq></extent>
    <head><charseq START="102" END="105">firm</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_12-R1" TYPE="PHYS">
  <relation_argument REFID="SAMPLE_ENG_12-E1" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_12-E2" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_12-R1-1">
    <extent><charseq START="32" END="54">Miners rallied in Lyset</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_12-E1-1" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_12-E2-2" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_12-EV1" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_12-E1" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_12-E2" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_12-EV1-1">
    <extent><charseq START="32" END="95">Miners rallied in Lyset after Grey Ridge Coal cut their pensions</charseq></extent>
    <anchor><charseq START="39" END="45">rallied</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_12-E1-1" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_12-E2-2" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_12-EV2" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_12-EV2-1">
    <extent><charseq START="143" END="171">The strikes drew wide support</charseq></extent>
    <anchor><charseq START="147" END="153">strikes</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
