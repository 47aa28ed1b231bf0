<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_11.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_11">
<entity ID="SAMPLE_ENG_11-E1" TYPE="VEH" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_11-E1-1" TYPE="NOM">
    <extent><charseq START="32" END="39">Warships</charseq></extent>
    <head><charseq START="32" END="39">Warships</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_11-E2" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_11-E2-2" TYPE="NAM">
    <extent><charseq START="46" END="50">Brask</charseq></extent>
    <head><charseq START="46" END="50">Brask</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_11-E3" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_11-E3-3" TYPE="NOM">
    <extent><charseq START="64" END="70">harbour</charseq></extent>
    <head><charseq START="64" END="70">harbour</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_11-E4" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_11-E4-4" TYPE="NAM">
    <extent><charseq START="75" END="79">Lyset</charseq></extent>
    <head><charseq START="75" END="79">Lyset</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_11-E5" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_11-E5-5" TYPE="NOM">
    <extent><charseq START="98" END="104">sailors</charseq></extent>
    <head><charseq START="98" END="104">sailors</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_11-R1" TYPE="ART">
  <relation_argument REFID="SAMPLE_ENG_11-E2" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_11-E1" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_11-R1-1">
    <extent><charseq START="32" END="50">Warships from Brask</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_11-E2-2" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_11-E1-1" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<relation ID="SAMPLE_ENG_11-R2" TYPE="PART-WHOLE">
  <relation_argument REFID="SAMPLE_ENG_11-E3" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_11-E4" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_11-R2-1">
    <extent><charseq START="64" END="79">harbour of Lyset</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_11-E3-3" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_11-E4-4" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_11-EV1" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_11-E1" ROLE="Instrument"/>
  <event_argument REFID="SAMPLE_ENG_11-E2" ROLE="Attacker"/>
  <event_argument REFID="SAMPLE_ENG_11-E3" ROLE="Target"/>
  <event_mention ID="SAMPLE_ENG_11-EV1-1">
    <extent><charseq START="32" END="89">Warships from Brask shelled the harbour of Lyset overnight</charseq></extent>
    <anchor><charseq START="52" END="58">shelled</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_11-E1-1" ROLE="Instrument"/>
    <event_mention_argument REFID="SAMPLE_ENG_11-E2-2" ROLE="Attacker"/>
    <event_mention_argument REFID="SAMPLE_ENG_11-E3-3" ROLE="Target"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_11-EV2" TYPE="Life" SUBTYPE="Die" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_11-E5" ROLE="Victim"/>
  <event_mention ID="SAMPLE_ENG_11-EV2-1">
    <extent><charseq START="92" END="128">Three
sailors died in the bombardment</charseq></extent>
    <anchor><charseq START="106" END="109">died</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_11-E5-5" ROLE="Victim"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_11-EV3" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_mention ID="SAMPLE_ENG_11-EV3-1">
    <extent><charseq START="92" END="128">Three
sailors died in the bombardment</charseq></extent>
    <anchor><charseq START="118" END="128">bombardment</charseq></anchor>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_11-EV4" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_11-EV4-1">
    <extent><charseq START="131" END="161">The strikes drew wide criticism</charseq></extent>
    <anchor><charseq START="135" END="141">strikes</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
