<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_26.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_26">
<entity ID="SAMPLE_ENG_26-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_26-E1-1" TYPE="NOM">
    <extent><charseq START="32" END="39">Students</charseq></extent>
    <head><charseq START="32" END="39">Students</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_26-E2" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_26-E2-2" TYPE="NOM">
    <extent><charseq START="48" END="55">cleaners</charseq></extent>
    <head><charseq START="48" END="55">cleaners</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_26-E3" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_26-E3-3" TYPE="NOM">
    <extent><charseq START="80" END="85">campus</charseq></extent>
    <head><charseq START="80" END="85">campus</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_26-E4" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_26-E4-4" TYPE="NAM">
    <extent><charseq START="106" END="114">Rika Sool</charseq></extent>
    <head><charseq START="106" END="114">Rika Sool</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_26-E4-5" TYPE="NOM">
    <extent><charseq START="117" END="120">head</charseq></extent>
    <head><charseq START="117" END="120">head</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_26-E4-7" TYPE="PRO">
    <extent><charseq START="163" END="165">She</charseq></extent>
    <head><charseq START="163" END="165">She</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_26-E5" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_26-E5-6" TYPE="NAM">
    <extent><charseq START="125" END="141">Merrow University</charseq></extent>
    <head><charseq START="125" END="141">Merrow University</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_26-R1" TYPE="ORG-AFF">
  <relation_argument REFID="SAMPLE_ENG_26-E4" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_26-E5" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_26-R1-1">
    <extent><charseq START="117" END="141">head of Merrow University</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_26-E4-5" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_26-E5-6" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_26-EV1" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_26-E2" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_26-E1" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_26-E3" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_26-EV1-1">
    <extent><charseq START="32" END="103">Students joined cleaners who marched across the campus for a living
wage</charseq></extent>
    <anchor><charseq START="61" END="67">marched</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_26-E2-2" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_26-E1-1" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_26-E3-3" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_26-EV2" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_26-EV2-1">
    <extent><charseq START="163" END="202">She
criticised the strikes on television</charseq></extent>
    <anchor><charseq START="182" END="188">strikes</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
