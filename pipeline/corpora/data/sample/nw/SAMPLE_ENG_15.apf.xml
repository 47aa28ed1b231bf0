<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_15.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_15">
<entity ID="SAMPLE_ENG_15-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_15-E1-1" TYPE="NOM">
    <extent><charseq START="32" END="40">Militants</charseq></extent>
    <head><charseq START="32" END="40">Militants</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_15-E1-6" TYPE="PRO">
    <extent><charseq START="107" END="111">their</charseq></extent>
    <head><charseq START="107" END="111">their</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_15-E2" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_15-E2-2" TYPE="NOM">
    <extent><charseq START="60" END="66">station</charseq></extent>
    <head><charseq START="60" END="66">station</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_15-E3" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_15-E3-3" TYPE="NAM">
    <extent><charseq START="71" END="75">Orrin</charseq></extent>
    <head><charseq START="71" END="75">Orrin</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_15-E4" TYPE="WEA" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_15-E4-4" TYPE="NOM">
    <extent><charseq START="82" END="88">rockets</charseq></extent>
    <head><charseq START="82" END="88">rockets</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_15-E5" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_15-E5-5" TYPE="NOM">
    <extent><charseq START="95" END="98">army</charseq></extent>
    <head><charseq START="95" END="98">army</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_15-E6" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_15-E6-7" TYPE="NOM">
    <extent><charseq START="113" END="120">hideouts</charseq></extent>
    <head><charseq START="113" END="120">hideouts</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_15-R1" TYPE="ART">
  <relation_argument REFID="SAMPLE_ENG_15-E1" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_15-E4" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_15-R1-1">
    <extent><charseq START="32" END="88">Militants attacked a police station in Orrin with rockets</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_15-E1-1" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_15-E4-4" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<relation ID="SAMPLE_ENG_15-R2" TYPE="ART">
  <relation_argument REFID="SAMPLE_ENG_15-E1" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_15-E6" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_15-R2-1">
    <extent><charseq START="107" END="120">their hideouts</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_15-E1-6" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_15-E6-7" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_15-EV1" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_15-E1" ROLE="Attacker"/>
  <event_argument REFID="SAMPLE_ENG_15-E2" ROLE="Target"/>
  <event_argument REFID="SAMPLE_ENG_15-E3" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_15-EV1-1">
    <extent><charseq START="32" END="88">Militants attacked a police station in Orrin with rockets</charseq></extent>
    <anchor><charseq START="42" END="49">attacked</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_15-E1-1" ROLE="Attacker"/>
    <event_mention_argument REFID="SAMPLE_ENG_15-E2-2" ROLE="Target"/>
    <event_mention_argument REFID="SAMPLE_ENG_15-E3-3" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_15-EV2" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_15-E5" ROLE="Attacker"/>
  <event_argument REFID="SAMPLE_ENG_15-E6" ROLE="Target"/>
  <event_mention ID="SAMPLE_ENG_15-EV2-1">
    <extent><charseq START="91" END="129">The army
bombed their hideouts in reply</charseq></extent>
    <anchor><charseq START="100" END="105">bombed</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_15-E5-5" ROLE="Attacker"/>
    <event_mention_argument REFID="SAMPLE_ENG_15-E6-7" ROLE="Target"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_15-EV3" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_15-EV3-1">
    <extent><charseq START="132" END="163">It was the worst strike in years</charseq></extent>
    <anchor><charseq START="149" END="154">strike</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
