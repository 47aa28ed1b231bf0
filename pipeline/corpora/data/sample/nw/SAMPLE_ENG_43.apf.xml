<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_43.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_43">
<entity ID="SAMPLE_ENG_43-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_43-E1-1" TYPE="NOM">
    <extent><charseq START="38" END="42">crews</charseq></extent>
    <head><charseq START="38" END="42">crews</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_43-E2" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_43-E2-2" TYPE="NAM">
    <extent><charseq START="57" END="67">Port Halvey</charseq></extent>
    <head><charseq START="57" END="67">Port Halvey</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_43-E3" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_43-E3-3" TYPE="NAM">
    <extent><charseq START="75" END="89">Halvey Shipping</charseq></extent>
    <head><charseq START="75" END="89">Halvey Shipping</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_43-E4" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_43-E4-4" TYPE="NOM">
    <extent><charseq START="103" END="109">captain</charseq></extent>
    <head><charseq START="103" END="109">captain</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_43-E5" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_43-E5-5" TYPE="NOM">
    <extent><charseq START="116" END="120">union</charseq></extent>
    <head><charseq START="116" END="120">union</charseq></head>
  </entity_mention>
</entity>
<event ID="SAMPLE_ENG_43-EV1" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_43-E1" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_43-E2" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_43-EV1-1">
    <extent><charseq START="32" END="109">Ferry crews protested in Port Halvey after Halvey Shipping dismissed a
captain</charseq></extent>
    <anchor><charseq START="44" END="52">protested</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_43-E1-1" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_43-E2-2" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_43-EV2" TYPE="Personnel" SUBTYPE="End-Position" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_43-E3" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_43-E4" ROLE="Person"/>
  <event_mention ID="SAMPLE_ENG_43-EV2-1">
    <extent><charseq START="32" END="109">Ferry crews protested in Port Halvey after Halvey Shipping dismissed a
captain</charseq></extent>
    <anchor><charseq START="91" END="99">dismissed</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_43-E3-3" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_43-E4-4" ROLE="Person"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_43-EV3" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Other" POLARITY="Positive" GENERICITY="Specific" TENSE="Future">
  <event_mention ID="SAMPLE_ENG_43-EV3-1">
    <extent><charseq START="151" END="177">Further strikes seem
likely</charseq></extent>
    <anchor><charseq START="159" END="165">strikes</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
