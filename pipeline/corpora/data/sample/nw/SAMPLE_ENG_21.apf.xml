<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_21.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_21">
<entity ID="SAMPLE_ENG_21-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_21-E1-1" TYPE="NOM">
    <extent><charseq START="32" END="37">Troops</charseq></extent>
    <head><charseq START="32" END="37">Troops</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_21-E2" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_21-E2-2" TYPE="NAM">
    <extent><charseq START="52" END="62">Sarn Valley</charseq></extent>
    <head><charseq START="52" END="62">Sarn Valley</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_21-E3" TYPE="VEH" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_21-E3-3" TYPE="NOM">
    <extent><charseq START="83" END="93">helicopters</charseq></extent>
    <head><charseq START="83" END="93">helicopters</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_21-E4" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_21-E4-4" TYPE="NOM">
    <extent><charseq START="110" END="116">bunkers</charseq></extent>
    <head><charseq START="110" END="116">bunkers</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_21-E5" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_21-E5-5" TYPE="NOM">
    <extent><charseq START="135" END="142">fighters</charseq></extent>
    <head><charseq START="135" END="142">fighters</charseq></head>
  </entity_mention>
</entity>
<event ID="SAMPLE_ENG_21-EV1" TYPE="Movement" SUBTYPE="Transport" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_21-E1" ROLE="Artifact"/>
  <event_argument REFID="SAMPLE_ENG_21-E2" ROLE="Destination"/>
  <event_mention ID="SAMPLE_ENG_21-EV1-1">
    <extent><charseq START="32" END="116">Troops crossed into Sarn Valley on Wednesday while helicopters attacked
rebel bunkers</charseq></extent>
    <anchor><charseq START="39" END="45">crossed</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_21-E1-1" ROLE="Artifact"/>
    <event_mention_argument REFID="SAMPLE_ENG_21-E2-2" ROLE="Destination"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_21-EV2" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_21-E3" ROLE="Instrument"/>
  <event_argument REFID="SAMPLE_ENG_21-E4" ROLE="Target"/>
  <event_mention ID="SAMPLE_ENG_21-EV2-1">
    <extent><charseq START="32" END="116">Troops crossed into Sarn Valley on Wednesday while helicopters attacked
rebel bunkers</charseq></extent>
    <anchor><charseq START="95" END="102">attacked</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_21-E3-3" ROLE="Instrument"/>
    <event_mention_argument REFID="SAMPLE_ENG_21-E4-4" ROLE="Target"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_21-EV3" TYPE="Life" SUBTYPE="Die" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_21-E5" ROLE="Victim"/>
  <event_mention ID="SAMPLE_ENG_21-EV3-1">
    <extent><charseq START="119" END="154">At least twenty fighters were killed</charseq></extent>
    <anchor><charseq START="149" END="154">killed</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_21-E5-5" ROLE="Victim"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_21-EV4" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_21-EV4-1">
    <extent><charseq START="157" END="192">The strikes
continued into the night</charseq></extent>
    <anchor><charseq START="161" END="167">strikes</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
