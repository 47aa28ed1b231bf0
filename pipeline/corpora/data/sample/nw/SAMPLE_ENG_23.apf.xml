<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_23.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_23">
<entity ID="SAMPLE_ENG_23-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_23-E1-1" TYPE="NOM">
    <extent><charseq START="32" END="41">Detectives</charseq></extent>
    <head><charseq START="32" END="41">Detectives</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_23-E2" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_23-E2-2" TYPE="NAM">
    <extent><charseq START="52" END="61">Lio Brandt</charseq></extent>
    <head><charseq START="52" END="61">Lio Brandt</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_23-E2-3" TYPE="NOM">
    <extent><charseq START="68" END="76">treasurer</charseq></extent>
    <head><charseq START="68" END="76">treasurer</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_23-E2-5" TYPE="PRO">
    <extent><charseq START="101" END="103">his</charseq></extent>
    <head><charseq START="101" END="103">his</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_23-E2-7" TYPE="PRO">
    <extent><charseq START="112" END="113">He</charseq></extent>
    <head><charseq START="112" END="113">He</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_23-E3" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_23-E3-4" TYPE="NAM">
    <extent><charseq START="81" END="95">Halvey Shipping</charseq></extent>
    <head><charseq START="81" END="95">Halvey Shipping</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_23-E4" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_23-E4-6" TYPE="NOM">
    <extent><charseq START="105" END="109">villa</charseq></extent>
    <head><charseq START="105" END="109">villa</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_23-R1" TYPE="ORG-AFF">
  <relation_argument REFID="SAMPLE_ENG_23-E2" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_23-E3" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_23-R1-1">
    <extent><charseq START="68" END="95">treasurer of Halvey Shipping</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_23-E2-3" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_23-E3-4" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<relation ID="SAMPLE_ENG_23-R2" TYPE="ART">
  <relation_argument REFID="SAMPLE_ENG_23-E2" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_23-E4" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_23-R2-1">
    <extent><charseq START="101" END="109">his
villa</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_23-E2-5" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_23-E4-6" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_23-EV1" TYPE="Justice" SUBTYPE="Arrest-Jail" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_23-E1" ROLE="Agent"/>
  <event_argument REFID="SAMPLE_ENG_23-E2" ROLE="Person"/>
  <event_mention ID="SAMPLE_ENG_23-EV1-1">
    <extent><charseq START="32" END="109">Detectives arrested Lio Brandt, the treasurer of Halvey Shipping, at his
villa</charseq></extent>
    <anchor><charseq START="43" END="50">arrested</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_23-E1-1" ROLE="Agent"/>
    <event_mention_argument REFID="SAMPLE_ENG_23-E2-2" ROLE="Person"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_23-EV2" TYPE="Justice" SUBTYPE="Charge-Indict" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_23-E2" ROLE="Defendant"/>
  <event_mention ID="SAMPLE_ENG_23-EV2-1">
    <extent><charseq START="112" END="138">He was indicted for bribery</charseq></extent>
    <anchor><charseq START="119" END="126">indicted</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_23-E2-7" ROLE="Defendant"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_23-EV3" TYPE="Justice" SUBTYPE="Charge-Indict" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_23-EV3-1">
    <extent><charseq START="141" END="178">The charges could be dropped by
spring</charseq></extent>
    <anchor><charseq START="145" END="151">charges</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
