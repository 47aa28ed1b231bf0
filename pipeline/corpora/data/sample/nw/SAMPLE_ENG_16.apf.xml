<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_16.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_16">
<entity ID="SAMPLE_ENG_16-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_16-E1-1" TYPE="NOM">
    <extent><charseq START="32" END="38">Drivers</charseq></extent>
    <head><charseq START="32" END="38">Drivers</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_16-E1-4" TYPE="PRO">
    <extent><charseq START="123" END="126">them</charseq></extent>
    <head><charseq START="123" END="126">them</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_16-E2" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_16-E2-2" TYPE="NAM">
    <extent><charseq START="43" END="55">Orrin Transit</charseq></extent>
    <head><charseq START="43" END="55">Orrin Transit</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_16-E3" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_16-E3-3" TYPE="NOM">
    <extent><charseq START="99" END="108">supporters</charseq></extent>
    <head><charseq START="99" END="108">supporters</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_16-E4" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_16-E4-5" TYPE="NAM">
    <extent><charseq START="131" END="135">Orrin</charseq></extent>
    <head><charseq START="131" END="135">Orrin</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_16-R1" TYPE="ORG-AFF">
  <relation_argument REFID="SAMPLE_ENG_16-E1" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_16-E2" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_16-R1-1">
    <extent><charseq START="32" END="55">Drivers at Orrin Transit</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_16-E1-1" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_16-E2-2" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_16-EV1" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_16-E1" ROLE="Entity"/>
  <event_mention ID="SAMPLE_ENG_16-EV1-1">
    <extent><charseq START="32" END="84">Drivers at Orrin Transit walked out over night shifts</charseq></extent>
    <anchor><charseq START="57" END="66">walked out</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_16-E1-1" ROLE="Entity"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_16-EV2" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_16-E3" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_16-E4" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_16-EV2-1">
    <extent><charseq START="87" END="135">Hundreds of
supporters marched with them in Orrin</charseq></extent>
    <anchor><charseq START="110" END="116">marched</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_16-E3-3" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_16-E4-5" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_16-EV3" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_16-EV3-1">
    <extent><charseq START="138" END="171">It was the longest strike in
years</charseq></extent>
    <anchor><charseq START="157" END="162">strike</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
