<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_09.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_09">
<entity ID="SAMPLE_ENG_09-E1" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_09-E1-1" TYPE="NAM">
    <extent><charseq START="32" END="44">Tessel Motors</charseq></extent>
    <head><charseq START="32" END="44">Tessel Motors</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_09-E1-3" TYPE="NOM">
    <extent><charseq START="92" END="98">company</charseq></extent>
    <head><charseq START="92" END="98">company</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_09-E2" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_09-E2-2" TYPE="NAM">
    <extent><charseq START="52" END="62">Dario Quenn</charseq></extent>
    <head><charseq START="52" END="62">Dario Quenn</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_09-E2-5" TYPE="PRO">
    <extent><charseq START="124" END="126">his</charseq></extent>
    <head><charseq START="124" END="126">his</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_09-E3" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_09-E3-4" TYPE="NAM">
    <extent><charseq START="110" END="119">Hanne Voll</charseq></extent>
    <head><charseq START="110" END="119">Hanne Voll</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_09-E3-6" TYPE="NAM">
    <extent><charseq START="135" END="138">Voll</charseq></extent>
    <head><charseq START="135" END="138">Voll</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_09-E4" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_09-E4-7" TYPE="NAM">
    <extent><charseq START="148" END="153">Ostrel</charseq></extent>
    <head><charseq START="148" END="153">Ostrel</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_09-E5" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_09-E5-8" TYPE="NOM">
    <extent><charseq START="163" END="171">investors</charseq></extent>
    <head><charseq START="163" END="171">investors</charseq></head>
  </entity_mention>
</entity>
<event ID="SAMPLE_ENG_09-EV1" TYPE="Personnel" SUBTYPE="End-Position" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_09-E1" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_09-E2" ROLE="Person"/>
  <event_mention ID="SAMPLE_ENG_09-EV1-1">
    <extent><charseq START="32" END="85">Tessel Motors fired Dario Quenn after a year of losses</charseq></extent>
    <anchor><charseq START="46" END="50">fired</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_09-E1-1" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_09-E2-2" ROLE="Person"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_09-EV2" TYPE="Personnel" SUBTYPE="Start-Position" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_09-E1" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_09-E3" ROLE="Person"/>
  <event_mention ID="SAMPLE_ENG_09-EV2-1">
    <extent><charseq START="88" END="132">The company
appointed Hanne Voll in his place</charseq></extent>
    <anchor><charseq START="100" END="108">appointed</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_09-E1-3" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_09-E3-4" ROLE="Person"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_09-EV3" TYPE="Movement" SUBTYPE="Transport" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_09-E3" ROLE="Artifact"/>
  <event_argument REFID="SAMPLE_ENG_09-E4" ROLE="Destination"/>
  <event_mention ID="SAMPLE_ENG_09-EV3-1">
    <extent><charseq START="135" END="171">Voll flew to Ostrel to calm
investors</charseq></extent>
    <anchor><charseq START="140" END="143">flew</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_09-E3-6" ROLE="Artifact"/>
    <event_mention_argument REFID="SAMPLE_ENG_09-E4-7" ROLE="Destination"/>
  </event_mention>
</event>
</document>
</source_file>
