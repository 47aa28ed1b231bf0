<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_24.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_24">
<entity ID="SAMPLE_ENG_24-E1" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_24-E1-1" TYPE="NAM">
    <extent><charseq START="32" END="46">Halvey Shipping</charseq></extent>
    <head><charseq START="32" END="46">Halvey Shipping</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_24-E1-2" TYPE="PRO">
    <extent><charseq START="55" END="57">its</charseq></extent>
    <head><charseq START="55" END="57">its</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_24-E2" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_24-E2-3" TYPE="NOM">
    <extent><charseq START="117" END="123">Traders</charseq></extent>
    <head><charseq START="117" END="123">Traders</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_24-E3" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_24-E3-4" TYPE="NAM">
    <extent><charseq START="130" END="134">Lyset</charseq></extent>
    <head><charseq START="130" END="134">Lyset</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_24-E4" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_24-E4-5" TYPE="NOM">
    <extent><charseq START="144" END="149">owners</charseq></extent>
    <head><charseq START="144" END="149">owners</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_24-R1" TYPE="GEN-AFF">
  <relation_argument REFID="SAMPLE_ENG_24-E2" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_24-E3" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_24-R1-1">
    <extent><charseq START="117" END="134">Traders from Lyset</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_24-E2-3" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_24-E3-4" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_24-EV1" TYPE="Contact" SUBTYPE="Meet" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_24-E2" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_24-E4" ROLE="Entity"/>
  <event_mention ID="SAMPLE_ENG_24-EV1-1">
    <extent><charseq START="117" END="161">Traders from Lyset met the owners to complain</charseq></extent>
    <anchor><charseq START="136" END="138">met</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_24-E2-3" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_24-E4-5" ROLE="Entity"/>
  </event_mention>
</event>
</document>
</source_file>
