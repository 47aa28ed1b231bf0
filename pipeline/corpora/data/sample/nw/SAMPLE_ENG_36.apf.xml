<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_36.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_36">
<entity ID="SAMPLE_ENG_36-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_36-E1-1" TYPE="NOM">
    <extent><charseq START="40" END="45">guards</charseq></extent>
    <head><charseq START="40" END="45">guards</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_36-E2" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_36-E2-2" TYPE="NOM">
    <extent><charseq START="60" END="66">station</charseq></extent>
    <head><charseq START="60" END="66">station</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_36-E3" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_36-E3-3" TYPE="NOM">
    <extent><charseq START="106" END="114">Commuters</charseq></extent>
    <head><charseq START="106" END="114">Commuters</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_36-E4" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_36-E4-4" TYPE="NAM">
    <extent><charseq START="126" END="131">Keldor</charseq></extent>
    <head><charseq START="126" END="131">Keldor</charseq></head>
  </entity_mention>
</entity>
<event ID="SAMPLE_ENG_36-EV1" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_36-E1" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_36-E2" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_36-EV1-1">
    <extent><charseq START="32" END="103">Railway guards picketed the station and protested against shorter
breaks</charseq></extent>
    <anchor><charseq START="47" END="54">picketed</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_36-E1-1" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_36-E2-2" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_36-EV2" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_36-E1" ROLE="Entity"/>
  <event_mention ID="SAMPLE_ENG_36-EV2-1">
    <extent><charseq START="32" END="103">Railway guards picketed the station and protested against shorter
breaks</charseq></extent>
    <anchor><charseq START="72" END="80">protested</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_36-E1-1" ROLE="Entity"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_36-EV3" TYPE="Movement" SUBTYPE="Transport" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_36-E3" ROLE="Artifact"/>
  <event_argument REFID="SAMPLE_ENG_36-E4" ROLE="Destination"/>
  <event_mention ID="SAMPLE_ENG_36-EV3-1">
    <extent><charseq START="106" END="143">Commuters walked to Keldor in the rain</charseq></extent>
    <anchor><charseq START="116" END="121">walked</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_36-E3-3" ROLE="Artifact"/>
    <event_mention_argument REFID="SAMPLE_ENG_36-E4-4" ROLE="Destination"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_36-EV4" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_36-EV4-1">
    <extent><charseq START="146" END="189">Few believe the strikes
will change anything</charseq></extent>
    <anchor><charseq START="162" END="168">strikes</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
