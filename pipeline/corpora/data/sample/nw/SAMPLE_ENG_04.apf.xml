<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_04.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_04">
<entity ID="SAMPLE_ENG_04-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_04-E1-1" TYPE="NOM">
    <extent><charseq START="32" END="39">Teachers</charseq></extent>
    <head><charseq START="32" END="39">Teachers</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_04-E1-3" TYPE="PRO">
    <extent><charseq START="85" END="88">They</charseq></extent>
    <head><charseq START="85" END="88">They</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_04-E2" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_04-E2-2" TYPE="NAM">
    <extent><charseq START="44" END="49">Ostrel</charseq></extent>
    <head><charseq START="44" END="49">Ostrel</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_04-E3" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_04-E3-4" TYPE="NOM">
    <extent><charseq START="115" END="118">hall</charseq></extent>
    <head><charseq START="115" END="118">hall</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_04-R1" TYPE="PHYS">
  <relation_argument REFID="SAMPLE_ENG_04-E1" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_04-E2" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_04-R1-1">
    <extent><charseq START="32" END="49">Teachers in Ostrel</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_04-E1-1" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_04-E2-2" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_04-EV1" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_04-E1" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_04-E2" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_04-EV1-1">
    <extent><charseq START="32" END="82">Teachers in Ostrel protested against larger classes</charseq></extent>
    <anchor><charseq START="51" END="59">protested</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_04-E1-1" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_04-E2-2" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_04-EV2" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_04-E1" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_04-E3" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_04-EV2-1">
    <extent><charseq START="85" END="129">They rallied
outside the town hall until dusk</charseq></extent>
    <anchor><charseq START="90" END="96">rallied</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_04-E1-3" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_04-E3-4" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_04-EV3" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_04-EV3-1">
    <extent><charseq START="132" END="169">Nobody expects the strikes to end
soon</charseq></extent>
    <anchor><charseq START="151" END="157">strikes</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
