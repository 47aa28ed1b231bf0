<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_29.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_29">
<entity ID="SAMPLE_ENG_29-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_29-E1-1" TYPE="NOM">
    <extent><charseq START="32" END="40">Fishermen</charseq></extent>
    <head><charseq START="32" END="40">Fishermen</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_29-E1-5" TYPE="PRO">
    <extent><charseq START="110" END="113">them</charseq></extent>
    <head><charseq START="110" END="113">them</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_29-E2" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_29-E2-2" TYPE="NOM">
    <extent><charseq START="56" END="59">quay</charseq></extent>
    <head><charseq START="56" END="59">quay</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_29-E3" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_29-E3-3" TYPE="NAM">
    <extent><charseq START="64" END="68">Lyset</charseq></extent>
    <head><charseq START="64" END="68">Lyset</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_29-E4" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_29-E4-4" TYPE="NOM">
    <extent><charseq START="96" END="104">Ministers</charseq></extent>
    <head><charseq START="96" END="104">Ministers</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_29-R1" TYPE="PART-WHOLE">
  <relation_argument REFID="SAMPLE_ENG_29-E2" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_29-E3" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_29-R1-1">
    <extent><charseq START="56" END="68">quay at Lyset</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_29-E2-2" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_29-E3-3" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_29-EV1" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_29-E1" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_29-E2" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_29-EV1-1">
    <extent><charseq START="32" END="93">Fishermen blockaded the quay at Lyset in a protest over quotas</charseq></extent>
    <anchor><charseq START="42" END="50">blockaded</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_29-E1-1" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_29-E2-2" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_29-EV2" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_mention ID="SAMPLE_ENG_29-EV2-1">
    <extent><charseq START="32" END="93">Fishermen blockaded the quay at Lyset in a protest over quotas</charseq></extent>
    <anchor><charseq START="75" END="81">protest</charseq></anchor>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_29-EV3" TYPE="Contact" SUBTYPE="Meet" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_29-E4" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_29-E1" ROLE="Entity"/>
  <event_mention ID="SAMPLE_ENG_29-EV3-1">
    <extent><charseq START="96" END="148">Ministers met them that evening and offered new loans</charseq></extent>
    <anchor><charseq START="106" END="108">met</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_29-E4-4" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_29-E1-5" ROLE="Entity"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_29-EV4" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Other" POLARITY="Negative" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_29-EV4-1">
    <extent><charseq START="151" END="180">A second strike
was called off</charseq></extent>
    <anchor><charseq START="160" END="165">strike</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
