<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_44.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_44">
<entity ID="SAMPLE_ENG_44-E1" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_44-E1-1" TYPE="NAM">
    <extent><charseq START="32" END="43">Ardent Steel</charseq></extent>
    <head><charseq START="32" END="43">Ardent Steel</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_44-E2" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_44-E2-2" TYPE="NAM">
    <extent><charseq START="55" END="63">Yara Moss</charseq></extent>
    <head><charseq START="55" END="63">Yara Moss</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_44-E2-3" TYPE="PRO">
    <extent><charseq START="76" END="78">She</charseq></extent>
    <head><charseq START="76" END="78">She</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_44-E2-6" TYPE="NAM">
    <extent><charseq START="119" END="122">Moss</charseq></extent>
    <head><charseq START="119" END="122">Moss</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_44-E3" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_44-E3-4" TYPE="NAM">
    <extent><charseq START="88" END="93">Keldor</charseq></extent>
    <head><charseq START="88" END="93">Keldor</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_44-E4" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_44-E4-5" TYPE="NOM">
    <extent><charseq START="109" END="116">managers</charseq></extent>
    <head><charseq START="109" END="116">managers</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_44-E5" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_44-E5-7" TYPE="NAM">
    <extent><charseq START="142" END="153">Norland Bank</charseq></extent>
    <head><charseq START="142" END="153">Norland Bank</charseq></head>
  </entity_mention>
</entity>
<event ID="SAMPLE_ENG_44-EV1" TYPE="Personnel" SUBTYPE="Start-Position" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_44-E1" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_44-E2" ROLE="Person"/>
  <event_mention ID="SAMPLE_ENG_44-EV1-1">
    <extent><charseq START="32" END="73">Ardent Steel appointed Yara Moss on Monday</charseq></extent>
    <anchor><charseq START="45" END="53">appointed</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_44-E1-1" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_44-E2-2" ROLE="Person"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_44-EV2" TYPE="Movement" SUBTYPE="Transport" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_44-E2" ROLE="Artifact"/>
  <event_argument REFID="SAMPLE_ENG_44-E3" ROLE="Destination"/>
  <event_mention ID="SAMPLE_ENG_44-EV2-1">
    <extent><charseq START="76" END="116">She flew to Keldor and met
local managers</charseq></extent>
    <anchor><charseq START="80" END="83">flew</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_44-E2-3" ROLE="Artifact"/>
    <event_mention_argument REFID="SAMPLE_ENG_44-E3-4" ROLE="Destination"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_44-EV3" TYPE="Contact" SUBTYPE="Meet" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_44-E2" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_44-E4" ROLE="Entity"/>
  <event_mention ID="SAMPLE_ENG_44-EV3-1">
    <extent><charseq START="76" END="116">She flew to Keldor and met
local managers</charseq></extent>
    <anchor><charseq START="99" END="101">met</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_44-E2-3" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_44-E4-5" ROLE="Entity"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_44-EV4" TYPE="Personnel" SUBTYPE="End-Position" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_44-E2" ROLE="Person"/>
  <event_argument REFID="SAMPLE_ENG_44-E5" ROLE="Entity"/>
  <event_mention ID="SAMPLE_ENG_44-EV4-1">
    <extent><charseq START="119" END="160">Moss had resigned from Norland Bank in May</charseq></extent>
    <anchor><charseq START="128" END="135">resigned</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_44-E2-6" ROLE="Person"/>
    <event_mention_argument REFID="SAMPLE_ENG_44-E5-7" ROLE="Entity"/>
  </event_mention>
</event>
</document>
</source_file>
