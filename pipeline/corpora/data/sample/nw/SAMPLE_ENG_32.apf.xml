<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_32.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_32">
<entity ID="SAMPLE_ENG_32-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_32-E1-1" TYPE="NOM">
    <extent><charseq START="38" END="44">workers</charseq></extent>
    <head><charseq START="38" END="44">workers</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_32-E2" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_32-E2-2" TYPE="NAM">
    <extent><charseq START="57" END="62">Dunmar</charseq></extent>
    <head><charseq START="57" END="62">Dunmar</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_32-E3" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_32-E3-3" TYPE="NAM">
    <extent><charseq START="69" END="80">Ardent Steel</charseq></extent>
    <head><charseq START="69" END="80">Ardent Steel</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_32-E4" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_32-E4-4" TYPE="NOM">
    <extent><charseq START="94" END="100">welders</charseq></extent>
    <head><charseq START="94" END="100">welders</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_32-E5" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_32-E5-5" TYPE="NOM">
    <extent><charseq START="107" END="111">union</charseq></extent>
    <head><charseq START="107" END="111">union</charseq></head>
  </entity_mention>
</entity>
<event ID="SAMPLE_ENG_32-EV1" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_32-E1" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_32-E2" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_32-EV1-1">
    <extent><charseq START="32" END="100">Steel workers rallied in Dunmar when Ardent Steel fired forty welders</charseq></extent>
    <anchor><charseq START="46" END="52">rallied</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_32-E1-1" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_32-E2-2" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_32-EV2" TYPE="Personnel" SUBTYPE="End-Position" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_32-E3" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_32-E4" ROLE="Person"/>
  <event_mention ID="SAMPLE_ENG_32-EV2-1">
    <extent><charseq START="32" END="100">Steel workers rallied in Dunmar when Ardent Steel fired forty welders</charseq></extent>
    <anchor><charseq START="82" END="86">fired</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_32-E3-3" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_32-E4-4" ROLE="Person"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_32-EV3" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_32-EV3-1">
    <extent><charseq START="138" END="170">The strikes have divided the town</charseq></extent>
    <anchor><charseq START="142" END="148">strikes</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
