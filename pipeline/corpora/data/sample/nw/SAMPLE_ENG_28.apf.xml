<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_28.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_28">
<entity ID="SAMPLE_ENG_28-E1" TYPE="WEA" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_28-E1-1" TYPE="NOM">
    <extent><charseq START="38" END="41">bomb</charseq></extent>
    <head><charseq START="38" END="41">bomb</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_28-E2" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_28-E2-2" TYPE="NAM">
    <extent><charseq START="55" END="65">Port Halvey</charseq></extent>
    <head><charseq START="55" END="65">Port Halvey</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_28-E3" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_28-E3-3" TYPE="NOM">
    <extent><charseq START="85" END="92">shoppers</charseq></extent>
    <head><charseq START="85" END="92">shoppers</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_28-E4" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_28-E4-4" TYPE="NAM">
    <extent><charseq START="95" END="100">Varnia</charseq></extent>
    <head><charseq START="95" END="100">Varnia</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_28-E5" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_28-E5-5" TYPE="NOM">
    <extent><charseq START="109" END="119">separatists</charseq></extent>
    <head><charseq START="109" END="119">separatists</charseq></head>
  </entity_mention>
</entity>
<event ID="SAMPLE_ENG_28-EV1" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_28-E1" ROLE="Instrument"/>
  <event_argument REFID="SAMPLE_ENG_28-E2" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_28-EV1-1">
    <extent><charseq START="32" END="92">A car bomb exploded in Port Halvey and wounded seven shoppers</charseq></extent>
    <anchor><charseq START="43" END="50">exploded</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_28-E1-1" ROLE="Instrument"/>
    <event_mention_argument REFID="SAMPLE_ENG_28-E2-2" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_28-EV2" TYPE="Life" SUBTYPE="Injure" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_28-E3" ROLE="Victim"/>
  <event_argument REFID="SAMPLE_ENG_28-E1" ROLE="Instrument"/>
  <event_mention ID="SAMPLE_ENG_28-EV2-1">
    <extent><charseq START="32" END="92">A car bomb exploded in Port Halvey and wounded seven shoppers</charseq></extent>
    <anchor><charseq START="71" END="77">wounded</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_28-E3-3" ROLE="Victim"/>
    <event_mention_argument REFID="SAMPLE_ENG_28-E1-1" ROLE="Instrument"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_28-EV3" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_28-E5" ROLE="Attacker"/>
  <event_mention ID="SAMPLE_ENG_28-EV3-1">
    <extent><charseq START="95" END="134">Varnia
blamed separatists for the attack</charseq></extent>
    <anchor><charseq START="129" END="134">attack</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_28-E5-5" ROLE="Attacker"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_28-EV4" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Other" POLARITY="Negative" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_28-EV4-1">
    <extent><charseq START="137" END="166">A second strike was called off</charseq></extent>
    <anchor><charseq START="146" END="151">strike</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
