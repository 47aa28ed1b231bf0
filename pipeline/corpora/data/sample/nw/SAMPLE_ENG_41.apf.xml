<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_41.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_41">
<entity ID="SAMPLE_ENG_41-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_41-E1-1" TYPE="NOM">
    <extent><charseq START="32" END="37">Police</charseq></extent>
    <head><charseq START="32" END="37">Police</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_41-E2" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_41-E2-2" TYPE="NAM">
    <extent><charseq START="48" END="57">Marek Dunn</charseq></extent>
    <head><charseq START="48" END="57">Marek Dunn</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_41-E2-4" TYPE="PRO">
    <extent><charseq START="89" END="90">He</charseq></extent>
    <head><charseq START="89" END="90">He</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_41-E2-5" TYPE="PRO">
    <extent><charseq START="116" END="118">His</charseq></extent>
    <head><charseq START="116" END="118">His</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_41-E3" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_41-E3-3" TYPE="NAM">
    <extent><charseq START="62" END="66">Lyset</charseq></extent>
    <head><charseq START="62" END="66">Lyset</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_41-E4" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_41-E4-6" TYPE="NOM">
    <extent><charseq START="120" END="126">brother</charseq></extent>
    <head><charseq START="120" END="126">brother</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_41-R1" TYPE="PER-SOC">
  <relation_argument REFID="SAMPLE_ENG_41-E2" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_41-E4" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_41-R1-1">
    <extent><charseq START="116" END="126">His brother</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_41-E2-5" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_41-E4-6" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<relation ID="SAMPLE_ENG_41-R2" TYPE="PHYS">
  <relation_argument REFID="SAMPLE_ENG_41-E2" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_41-E3" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_41-R2-1">
    <extent><charseq START="48" END="66">Marek Dunn in Lyset</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_41-E2-2" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_41-E3-3" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_41-EV1" TYPE="Justice" SUBTYPE="Arrest-Jail" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_41-E1" ROLE="Agent"/>
  <event_argument REFID="SAMPLE_ENG_41-E2" ROLE="Person"/>
  <event_argument REFID="SAMPLE_ENG_41-E3" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_41-EV1-1">
    <extent><charseq START="32" END="86">Police arrested Marek Dunn in Lyset after a long search</charseq></extent>
    <anchor><charseq START="39" END="46">arrested</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_41-E1-1" ROLE="Agent"/>
    <event_mention_argument REFID="SAMPLE_ENG_41-E2-2" ROLE="Person"/>
    <event_mention_argument REFID="SAMPLE_ENG_41-E3-3" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_41-EV2" TYPE="Justice" SUBTYPE="Charge-Indict" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_41-E2" ROLE="Defendant"/>
  <event_mention ID="SAMPLE_ENG_41-EV2-1">
    <extent><charseq START="89" END="113">He was charged
with arson</charseq></extent>
    <anchor><charseq START="96" END="102">charged</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_41-E2-4" ROLE="Defendant"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_41-EV3" TYPE="Justice" SUBTYPE="Charge-Indict" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_41-EV3-1">
    <extent><charseq START="116" END="156">His brother doubts the charges will stand</charseq></extent>
    <anchor><charseq START="139" END="145">charges</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
