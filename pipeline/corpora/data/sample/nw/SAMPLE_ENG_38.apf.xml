<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_38.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_38">
<entity ID="SAMPLE_ENG_38-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_38-E1-1" TYPE="NOM">
    <extent><charseq START="32" END="38">Raiders</charseq></extent>
    <head><charseq START="32" END="38">Raiders</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_38-E1-7" TYPE="PRO">
    <extent><charseq START="132" END="136">their</charseq></extent>
    <head><charseq START="132" END="136">their</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_38-E2" TYPE="VEH" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_38-E2-2" TYPE="NOM">
    <extent><charseq START="51" END="55">truck</charseq></extent>
    <head><charseq START="51" END="55">truck</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_38-E3" TYPE="LOC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_38-E3-3" TYPE="NOM">
    <extent><charseq START="64" END="69">desert</charseq></extent>
    <head><charseq START="64" END="69">desert</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_38-E4" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_38-E4-4" TYPE="NOM">
    <extent><charseq START="88" END="96">engineers</charseq></extent>
    <head><charseq START="88" END="96">engineers</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_38-E5" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_38-E5-5" TYPE="NAM">
    <extent><charseq START="103" END="117">Grey Ridge Coal</charseq></extent>
    <head><charseq START="103" END="117">Grey Ridge Coal</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_38-E6" TYPE="VEH" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_38-E6-6" TYPE="NOM">
    <extent><charseq START="120" END="123">Jets</charseq></extent>
    <head><charseq START="120" END="123">Jets</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_38-E7" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_38-E7-8" TYPE="NOM">
    <extent><charseq START="138" END="141">camp</charseq></extent>
    <head><charseq START="138" END="141">camp</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_38-R1" TYPE="ORG-AFF">
  <relation_argument REFID="SAMPLE_ENG_38-E4" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_38-E5" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_38-R1-1">
    <extent><charseq START="88" END="117">engineers from
Grey Ridge Coal</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_38-E4-4" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_38-E5-5" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<relation ID="SAMPLE_ENG_38-R2" TYPE="ART">
  <relation_argument REFID="SAMPLE_ENG_38-E1" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_38-E7" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_38-R2-1">
    <extent><charseq START="132" END="141">their camp</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_38-E1-7" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_38-E7-8" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_38-EV1" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_38-E1" ROLE="Attacker"/>
  <event_argument REFID="SAMPLE_ENG_38-E2" ROLE="Target"/>
  <event_argument REFID="SAMPLE_ENG_38-E3" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_38-EV1-1">
    <extent><charseq START="32" END="117">Raiders ambushed a truck in the desert and killed three engineers from
Grey Ridge Coal</charseq></extent>
    <anchor><charseq START="40" END="47">ambushed</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_38-E1-1" ROLE="Attacker"/>
    <event_mention_argument REFID="SAMPLE_ENG_38-E2-2" ROLE="Target"/>
    <event_mention_argument REFID="SAMPLE_ENG_38-E3-3" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_38-EV2" TYPE="Life" SUBTYPE="Die" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_38-E1" ROLE="Agent"/>
  <event_argument REFID="SAMPLE_ENG_38-E4" ROLE="Victim"/>
  <event_mention ID="SAMPLE_ENG_38-EV2-1">
    <extent><charseq START="32" END="117">Raiders ambushed a truck in the desert and killed three engineers from
Grey Ridge Coal</charseq></extent>
    <anchor><charseq START="75" END="80">killed</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_38-E1-1" ROLE="Agent"/>
    <event_mention_argument REFID="SAMPLE_ENG_38-E4-4" ROLE="Victim"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_38-EV3" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_38-E6" ROLE="Instrument"/>
  <event_argument REFID="SAMPLE_ENG_38-E7" ROLE="Target"/>
  <event_mention ID="SAMPLE_ENG_38-EV3-1">
    <extent><charseq START="120" END="154">Jets bombed their camp within hours</charseq></extent>
    <anchor><charseq START="125" END="130">bombed</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_38-E6-6" ROLE="Instrument"/>
    <event_mention_argument REFID="SAMPLE_ENG_38-E7-8" ROLE="Target"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_38-EV4" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_38-EV4-1">
    <extent><charseq START="157" END="192">The strike took
everyone by surprise</charseq></extent>
    <anchor><charseq START="161" END="166">strike</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
