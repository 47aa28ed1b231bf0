<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_06.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_06">
<entity ID="SAMPLE_ENG_06-E1" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_06-E1-1" TYPE="NAM">
    <extent><charseq START="32" END="43">Norland Bank</charseq></extent>
    <head><charseq START="32" END="43">Norland Bank</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_06-E1-3" TYPE="PRO">
    <extent><charseq START="74" END="76">its</charseq></extent>
    <head><charseq START="74" END="76">its</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_06-E2" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_06-E2-2" TYPE="NAM">
    <extent><charseq START="51" END="61">Sela Murnik</charseq></extent>
    <head><charseq START="51" END="61">Sela Murnik</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_06-E2-4" TYPE="PRO">
    <extent><charseq START="96" END="98">She</charseq></extent>
    <head><charseq START="96" END="98">She</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_06-E3" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_06-E3-5" TYPE="NOM">
    <extent><charseq START="189" END="197">customers</charseq></extent>
    <head><charseq START="189" END="197">customers</charseq></head>
  </entity_mention>
</entity>
<event ID="SAMPLE_ENG_06-EV1" TYPE="Personnel" SUBTYPE="Start-Position" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_06-E1" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_06-E2" ROLE="Person"/>
  <event_mention ID="SAMPLE_ENG_06-EV1-1">
    <extent><charseq START="32" END="93">Norland Bank hired Sela Murnik to rebuild its savings business</charseq></extent>
    <anchor><charseq START="45" END="49">hired</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_06-E1-1" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_06-E2-2" ROLE="Person"/>
  </event_mention>
</event>
</document>
</source_file>
