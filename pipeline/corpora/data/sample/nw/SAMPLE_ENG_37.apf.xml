<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_37.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_37">
<entity ID="SAMPLE_ENG_37-E1" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_37-E1-1" TYPE="NAM">
    <extent><charseq START="32" END="43">Lyset Rovers</charseq></extent>
    <head><charseq START="32" END="43">Lyset Rovers</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_37-E2" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_37-E2-2" TYPE="NAM">
    <extent><charseq START="51" END="59">Pavo Rinn</charseq></extent>
    <head><charseq START="51" END="59">Pavo Rinn</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_37-E2-3" TYPE="PRO">
    <extent><charseq START="81" END="82">He</charseq></extent>
    <head><charseq START="81" END="82">He</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_37-E2-5" TYPE="NAM">
    <extent><charseq START="124" END="127">Rinn</charseq></extent>
    <head><charseq START="124" END="127">Rinn</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_37-E3" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_37-E3-4" TYPE="NAM">
    <extent><charseq START="89" END="100">Orrin United</charseq></extent>
    <head><charseq START="89" END="100">Orrin United</charseq></head>
  </entity_mention>
</entity>
<event ID="SAMPLE_ENG_37-EV1" TYPE="Personnel" SUBTYPE="Start-Position" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_37-E1" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_37-E2" ROLE="Person"/>
  <event_mention ID="SAMPLE_ENG_37-EV1-1">
    <extent><charseq START="32" END="78">Lyset Rovers hired Pavo Rinn as coach on Friday</charseq></extent>
    <anchor><charseq START="45" END="49">hired</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_37-E1-1" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_37-E2-2" ROLE="Person"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_37-EV2" TYPE="Personnel" SUBTYPE="End-Position" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_37-E2" ROLE="Person"/>
  <event_argument REFID="SAMPLE_ENG_37-E3" ROLE="Entity"/>
  <event_mention ID="SAMPLE_ENG_37-EV2-1">
    <extent><charseq START="81" END="108">He quit Orrin United in
June</charseq></extent>
    <anchor><charseq START="84" END="87">quit</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_37-E2-3" ROLE="Person"/>
    <event_mention_argument REFID="SAMPLE_ENG_37-E3-4" ROLE="Entity"/>
  </event_mention>
</event>
</document>
</source_file>
