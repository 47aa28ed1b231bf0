<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_14.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_14">
<entity ID="SAMPLE_ENG_14-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_14-E1-1" TYPE="NOM">
    <extent><charseq START="32" END="40">President</charseq></extent>
    <head><charseq START="32" END="40">President</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_14-E1-2" TYPE="NAM">
    <extent><charseq START="42" END="51">Mara Ilves</charseq></extent>
    <head><charseq START="42" END="51">Mara Ilves</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_14-E1-4" TYPE="PRO">
    <extent><charseq START="84" END="86">She</charseq></extent>
    <head><charseq START="84" END="86">She</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_14-E2" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_14-E2-3" TYPE="NAM">
    <extent><charseq START="66" END="70">Brask</charseq></extent>
    <head><charseq START="66" END="70">Brask</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_14-E3" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_14-E3-5" TYPE="NAM">
    <extent><charseq START="92" END="101">Jon Teller</charseq></extent>
    <head><charseq START="92" END="101">Jon Teller</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_14-E3-6" TYPE="NOM">
    <extent><charseq START="114" END="121">minister</charseq></extent>
    <head><charseq START="114" END="121">minister</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_14-E4" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_14-E4-7" TYPE="NOM">
    <extent><charseq START="131" END="136">palace</charseq></extent>
    <head><charseq START="131" END="136">palace</charseq></head>
  </entity_mention>
</entity>
<event ID="SAMPLE_ENG_14-EV1" TYPE="Movement" SUBTYPE="Transport" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_14-E1" ROLE="Artifact"/>
  <event_argument REFID="SAMPLE_ENG_14-E2" ROLE="Destination"/>
  <event_mention ID="SAMPLE_ENG_14-EV1-1">
    <extent><charseq START="32" END="81">President Mara Ilves travelled to Brask on Tuesday</charseq></extent>
    <anchor><charseq START="53" END="61">travelled</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_14-E1-2" ROLE="Artifact"/>
    <event_mention_argument REFID="SAMPLE_ENG_14-E2-3" ROLE="Destination"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_14-EV2" TYPE="Contact" SUBTYPE="Meet" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_14-E1" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_14-E3" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_14-E4" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_14-EV2-1">
    <extent><charseq START="84" END="136">She met Jon Teller,
the trade minister, at the palace</charseq></extent>
    <anchor><charseq START="88" END="90">met</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_14-E1-4" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_14-E3-5" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_14-E4-7" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_14-EV3" TYPE="Contact" SUBTYPE="Meet" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_mention ID="SAMPLE_ENG_14-EV3-1">
    <extent><charseq START="139" END="165">The talks lasted five hours</charseq></extent>
    <anchor><charseq START="143" END="147">talks</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
