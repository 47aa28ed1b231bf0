<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_33.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_33">
<entity ID="SAMPLE_ENG_33-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_33-E1-1" TYPE="NOM">
    <extent><charseq START="32" END="37">Envoys</charseq></extent>
    <head><charseq START="32" END="37">Envoys</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_33-E1-4" TYPE="PRO">
    <extent><charseq START="82" END="85">They</charseq></extent>
    <head><charseq START="82" END="85">They</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_33-E2" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_33-E2-2" TYPE="NAM">
    <extent><charseq START="44" END="49">Varnia</charseq></extent>
    <head><charseq START="44" END="49">Varnia</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_33-E3" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_33-E3-3" TYPE="NAM">
    <extent><charseq START="62" END="67">Merrow</charseq></extent>
    <head><charseq START="62" END="67">Merrow</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_33-E4" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_33-E4-5" TYPE="NOM">
    <extent><charseq START="103" END="109">leaders</charseq></extent>
    <head><charseq START="103" END="109">leaders</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_33-R1" TYPE="GEN-AFF">
  <relation_argument REFID="SAMPLE_ENG_33-E1" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_33-E2" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_33-R1-1">
    <extent><charseq START="32" END="49">Envoys from Varnia</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_33-E1-1" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_33-E2-2" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_33-EV1" TYPE="Movement" SUBTYPE="Transport" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_33-E1" ROLE="Artifact"/>
  <event_argument REFID="SAMPLE_ENG_33-E3" ROLE="Destination"/>
  <event_mention ID="SAMPLE_ENG_33-EV1-1">
    <extent><charseq START="32" END="79">Envoys from Varnia arrived in Merrow on Thursday</charseq></extent>
    <anchor><charseq START="51" END="57">arrived</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_33-E1-1" ROLE="Artifact"/>
    <event_mention_argument REFID="SAMPLE_ENG_33-E3-3" ROLE="Destination"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_33-EV2" TYPE="Contact" SUBTYPE="Meet" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Future">
  <event_argument REFID="SAMPLE_ENG_33-E1" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_33-E4" ROLE="Entity"/>
  <event_mention ID="SAMPLE_ENG_33-EV2-1">
    <extent><charseq START="82" END="127">They will meet rebel
leaders on neutral ground</charseq></extent>
    <anchor><charseq START="92" END="95">meet</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_33-E1-4" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_33-E4-5" ROLE="Entity"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_33-EV3" TYPE="Contact" SUBTYPE="Meet" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_mention ID="SAMPLE_ENG_33-EV3-1">
    <extent><charseq START="130" END="168">Earlier talks broke down over prisoners</charseq></extent>
    <anchor><charseq START="138" END="142">talks</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
