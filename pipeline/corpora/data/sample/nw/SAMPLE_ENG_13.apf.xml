<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_13.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_13">
<entity ID="SAMPLE_ENG_13-E1" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_13-E1-1" TYPE="NOM">
    <extent><charseq START="34" END="38">court</charseq></extent>
    <head><charseq START="34" END="38">court</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_13-E2" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_13-E2-2" TYPE="NAM">
    <extent><charseq START="43" END="48">Dunmar</charseq></extent>
    <head><charseq START="43" END="48">Dunmar</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_13-E3" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_13-E3-3" TYPE="NAM">
    <extent><charseq START="60" END="69">Pell Arvik</charseq></extent>
    <head><charseq START="60" END="69">Pell Arvik</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_13-E3-5" TYPE="PRO">
    <extent><charseq START="105" END="107">him</charseq></extent>
    <head><charseq START="105" END="107">him</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_13-E3-6" TYPE="PRO">
    <extent><charseq START="123" END="125">His</charseq></extent>
    <head><charseq START="123" END="125">His</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_13-E4" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_13-E4-4" TYPE="NOM">
    <extent><charseq START="89" END="93">judge</charseq></extent>
    <head><charseq START="89" END="93">judge</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_13-E5" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_13-E5-7" TYPE="NOM">
    <extent><charseq START="127" END="132">sister</charseq></extent>
    <head><charseq START="127" END="132">sister</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_13-R1" TYPE="PER-SOC">
  <relation_argument REFID="SAMPLE_ENG_13-E3" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_13-E5" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_13-R1-1">
    <extent><charseq START="123" END="132">His sister</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_13-E3-6" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_13-E5-7" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<relation ID="SAMPLE_ENG_13-R2" TYPE="GEN-AFF">
  <relation_argument REFID="SAMPLE_ENG_13-E1" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_13-E2" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_13-R2-1">
    <extent><charseq START="34" END="48">court in Dunmar</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_13-E1-1" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_13-E2-2" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_13-EV1" TYPE="Justice" SUBTYPE="Convict" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_13-E1" ROLE="Adjudicator"/>
  <event_argument REFID="SAMPLE_ENG_13-E3" ROLE="Defendant"/>
  <event_argument REFID="SAMPLE_ENG_13-E2" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_13-EV1-1">
    <extent><charseq START="32" END="82">A court in Dunmar convicted Pell Arvik of smuggling</charseq></extent>
    <anchor><charseq START="50" END="58">convicted</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_13-E1-1" ROLE="Adjudicator"/>
    <event_mention_argument REFID="SAMPLE_ENG_13-E3-3" ROLE="Defendant"/>
    <event_mention_argument REFID="SAMPLE_ENG_13-E2-2" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_13-EV2" TYPE="Justice" SUBTYPE="Sentence" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_13-E4" ROLE="Adjudicator"/>
  <event_argument REFID="SAMPLE_ENG_13-E3" ROLE="Defendant"/>
  <event_mention ID="SAMPLE_ENG_13-EV2-1">
    <extent><charseq START="85" END="120">The judge sentenced
him to six years</charseq></extent>
    <anchor><charseq START="95" END="103">sentenced</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_13-E4-4" ROLE="Adjudicator"/>
    <event_mention_argument REFID="SAMPLE_ENG_13-E3-5" ROLE="Defendant"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_13-EV3" TYPE="Justice" SUBTYPE="Charge-Indict" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_13-EV3-1">
    <extent><charseq START="123" END="163">His sister said the charges were invented</charseq></extent>
    <anchor><charseq START="143" END="149">charges</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
