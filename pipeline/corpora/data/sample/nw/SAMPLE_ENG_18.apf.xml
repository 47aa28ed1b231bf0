<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_18.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_18">
<entity ID="SAMPLE_ENG_18-E1" TYPE="WEA" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_18-E1-1" TYPE="NOM">
    <extent><charseq START="34" END="40">missile</charseq></extent>
    <head><charseq START="34" END="40">missile</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_18-E2" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_18-E2-2" TYPE="NOM">
    <extent><charseq START="59" END="64">market</charseq></extent>
    <head><charseq START="59" END="64">market</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_18-E3" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_18-E3-3" TYPE="NAM">
    <extent><charseq START="69" END="74">Keldor</charseq></extent>
    <head><charseq START="69" END="74">Keldor</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_18-E4" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_18-E4-4" TYPE="NOM">
    <extent><charseq START="92" END="97">people</charseq></extent>
    <head><charseq START="92" END="97">people</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_18-E5" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_18-E5-5" TYPE="NOM">
    <extent><charseq START="100" END="106">Doctors</charseq></extent>
    <head><charseq START="100" END="106">Doctors</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_18-E6" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_18-E6-6" TYPE="NOM">
    <extent><charseq START="118" END="126">survivors</charseq></extent>
    <head><charseq START="118" END="126">survivors</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_18-E7" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_18-E7-7" TYPE="NAM">
    <extent><charseq START="131" END="136">Merrow</charseq></extent>
    <head><charseq START="131" END="136">Merrow</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_18-E8" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_18-E8-8" TYPE="NOM">
    <extent><charseq START="139" END="147">Officials</charseq></extent>
    <head><charseq START="139" END="147">Officials</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_18-R1" TYPE="PART-WHOLE">
  <relation_argument REFID="SAMPLE_ENG_18-E2" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_18-E3" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_18-R1-1">
    <extent><charseq START="59" END="74">market in Keldor</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_18-E2-2" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_18-E3-3" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_18-EV1" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_18-E1" ROLE="Instrument"/>
  <event_argument REFID="SAMPLE_ENG_18-E2" ROLE="Target"/>
  <event_argument REFID="SAMPLE_ENG_18-E3" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_18-EV1-1">
    <extent><charseq START="32" END="97">A missile struck a crowded market in Keldor, killing eleven people</charseq></extent>
    <anchor><charseq START="42" END="47">struck</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_18-E1-1" ROLE="Instrument"/>
    <event_mention_argument REFID="SAMPLE_ENG_18-E2-2" ROLE="Target"/>
    <event_mention_argument REFID="SAMPLE_ENG_18-E3-3" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_18-EV2" TYPE="Life" SUBTYPE="Die" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_18-E4" ROLE="Victim"/>
  <event_argument REFID="SAMPLE_ENG_18-E1" ROLE="Instrument"/>
  <event_argument REFID="SAMPLE_ENG_18-E3" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_18-EV2-1">
    <extent><charseq START="32" END="97">A missile struck a crowded market in Keldor, killing eleven people</charseq></extent>
    <anchor><charseq START="77" END="83">killing</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_18-E4-4" ROLE="Victim"/>
    <event_mention_argument REFID="SAMPLE_ENG_18-E1-1" ROLE="Instrument"/>
    <event_mention_argument REFID="SAMPLE_ENG_18-E3-3" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_18-EV3" TYPE="Movement" SUBTYPE="Transport" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_18-E5" ROLE="Agent"/>
  <event_argument REFID="SAMPLE_ENG_18-E6" ROLE="Artifact"/>
  <event_argument REFID="SAMPLE_ENG_18-E7" ROLE="Destination"/>
  <event_mention ID="SAMPLE_ENG_18-EV3-1">
    <extent><charseq START="100" END="136">Doctors moved the survivors to Merrow</charseq></extent>
    <anchor><charseq START="108" END="112">moved</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_18-E5-5" ROLE="Agent"/>
    <event_mention_argument REFID="SAMPLE_ENG_18-E6-6" ROLE="Artifact"/>
    <event_mention_argument REFID="SAMPLE_ENG_18-E7-7" ROLE="Destination"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_18-EV4" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_18-EV4-1">
    <extent><charseq START="139" END="179">Officials would not comment on
the strike</charseq></extent>
    <anchor><charseq START="174" END="179">strike</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
