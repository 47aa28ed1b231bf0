<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_19.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_19">
<entity ID="SAMPLE_ENG_19-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_19-E1-1" TYPE="NOM">
    <extent><charseq START="39" END="45">workers</charseq></extent>
    <head><charseq START="39" END="45">workers</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_19-E2" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_19-E2-2" TYPE="NAM">
    <extent><charseq START="60" END="65">Keldor</charseq></extent>
    <head><charseq START="60" END="65">Keldor</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_19-E3" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_19-E3-3" TYPE="NOM">
    <extent><charseq START="105" END="110">Police</charseq></extent>
    <head><charseq START="105" END="110">Police</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_19-E4" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_19-E4-4" TYPE="NOM">
    <extent><charseq START="126" END="135">organisers</charseq></extent>
    <head><charseq START="126" END="135">organisers</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_19-E5" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_19-E5-5" TYPE="NOM">
    <extent><charseq START="155" END="163">Officials</charseq></extent>
    <head><charseq START="155" END="163">Officials</charseq></head>
  </entity_mention>
</entity>
<event ID="SAMPLE_ENG_19-EV1" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_19-E1" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_19-E2" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_19-EV1-1">
    <extent><charseq START="32" END="102">Postal workers protested in Keldor against plans to close rural offices</charseq></extent>
    <anchor><charseq START="47" END="55">protested</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_19-E1-1" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_19-E2-2" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_19-EV2" TYPE="Justice" SUBTYPE="Arrest-Jail" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_19-E3" ROLE="Agent"/>
  <event_argument REFID="SAMPLE_ENG_19-E4" ROLE="Person"/>
  <event_mention ID="SAMPLE_ENG_19-EV2-1">
    <extent><charseq START="105" END="152">Police arrested five organisers during the rally</charseq></extent>
    <anchor><charseq START="112" END="119">arrested</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_19-E3-3" ROLE="Agent"/>
    <event_mention_argument REFID="SAMPLE_ENG_19-E4-4" ROLE="Person"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_19-EV3" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_mention ID="SAMPLE_ENG_19-EV3-1">
    <extent><charseq START="105" END="152">Police arrested five organisers during the rally</charseq></extent>
    <anchor><charseq START="148" END="152">rally</charseq></anchor>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_19-EV4" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_19-EV4-1">
    <extent><charseq START="155" END="195">Officials would not
comment on the strike</charseq></extent>
    <anchor><charseq START="190" END="195">strike</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
