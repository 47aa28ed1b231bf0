<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_17.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_17">
<entity ID="SAMPLE_ENG_17-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_17-E1-1" TYPE="NOM">
    <extent><charseq START="32" END="37">Voters</charseq></extent>
    <head><charseq START="32" END="37">Voters</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_17-E2" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_17-E2-2" TYPE="NAM">
    <extent><charseq START="42" END="52">Selby Cross</charseq></extent>
    <head><charseq START="42" END="52">Selby Cross</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_17-E3" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_17-E3-3" TYPE="NAM">
    <extent><charseq START="62" END="72">Nadia Ferro</charseq></extent>
    <head><charseq START="62" END="72">Nadia Ferro</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_17-E3-4" TYPE="PRO">
    <extent><charseq START="85" END="87">She</charseq></extent>
    <head><charseq START="85" END="87">She</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_17-E3-6" TYPE="PRO">
    <extent><charseq START="129" END="131">Her</charseq></extent>
    <head><charseq START="129" END="131">Her</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_17-E4" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_17-E4-5" TYPE="NAM">
    <extent><charseq START="107" END="119">Tessel Motors</charseq></extent>
    <head><charseq START="107" END="119">Tessel Motors</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_17-E5" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_17-E5-7" TYPE="NOM">
    <extent><charseq START="133" END="139">husband</charseq></extent>
    <head><charseq START="133" END="139">husband</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_17-R1" TYPE="PER-SOC">
  <relation_argument REFID="SAMPLE_ENG_17-E3" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_17-E5" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_17-R1-1">
    <extent><charseq START="129" END="139">Her husband</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_17-E3-6" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_17-E5-7" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<relation ID="SAMPLE_ENG_17-R2" TYPE="GEN-AFF">
  <relation_argument REFID="SAMPLE_ENG_17-E1" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_17-E2" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_17-R2-1">
    <extent><charseq START="32" END="52">Voters in Selby Cross</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_17-E1-1" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_17-E2-2" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_17-EV1" TYPE="Personnel" SUBTYPE="Elect" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_17-E1" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_17-E3" ROLE="Person"/>
  <event_argument REFID="SAMPLE_ENG_17-E2" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_17-EV1-1">
    <extent><charseq START="32" END="82">Voters in Selby Cross elected Nadia Ferro on Sunday</charseq></extent>
    <anchor><charseq START="54" END="60">elected</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_17-E1-1" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_17-E3-3" ROLE="Person"/>
    <event_mention_argument REFID="SAMPLE_ENG_17-E2-2" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_17-EV2" TYPE="Personnel" SUBTYPE="End-Position" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_17-E3" ROLE="Person"/>
  <event_argument REFID="SAMPLE_ENG_17-E4" ROLE="Entity"/>
  <event_mention ID="SAMPLE_ENG_17-EV2-1">
    <extent><charseq START="85" END="126">She had resigned
from Tessel Motors to run</charseq></extent>
    <anchor><charseq START="93" END="100">resigned</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_17-E3-4" ROLE="Person"/>
    <event_mention_argument REFID="SAMPLE_ENG_17-E4-5" ROLE="Entity"/>
  </event_mention>
</event>
</document>
</source_file>
