<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_27.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_27">
<entity ID="SAMPLE_ENG_27-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_27-E1-1" TYPE="NAM">
    <extent><charseq START="32" END="41">Anton Weyl</charseq></extent>
    <head><charseq START="32" END="41">Anton Weyl</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_27-E1-2" TYPE="NOM">
    <extent><charseq START="48" END="54">founder</charseq></extent>
    <head><charseq START="48" END="54">founder</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_27-E1-5" TYPE="PRO">
    <extent><charseq START="114" END="115">He</charseq></extent>
    <head><charseq START="114" END="115">He</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_27-E1-6" TYPE="PRO">
    <extent><charseq START="141" END="143">His</charseq></extent>
    <head><charseq START="141" END="143">His</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_27-E2" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_27-E2-3" TYPE="NAM">
    <extent><charseq START="59" END="74">Weyl Instruments</charseq></extent>
    <head><charseq START="59" END="74">Weyl Instruments</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_27-E2-8" TYPE="NOM">
    <extent><charseq START="167" END="170">firm</charseq></extent>
    <head><charseq START="167" END="170">firm</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_27-E3" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_27-E3-4" TYPE="NAM">
    <extent><charseq START="85" END="90">Ostrel</charseq></extent>
    <head><charseq START="85" END="90">Ostrel</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_27-E4" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_27-E4-7" TYPE="NOM">
    <extent><charseq START="145" END="152">daughter</charseq></extent>
    <head><charseq START="145" END="152">daughter</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_27-R1" TYPE="ORG-AFF">
  <relation_argument REFID="SAMPLE_ENG_27-E1" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_27-E2" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_27-R1-1">
    <extent><charseq START="48" END="74">founder of Weyl Instruments</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_27-E1-2" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_27-E2-3" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<relation ID="SAMPLE_ENG_27-R2" TYPE="PER-SOC">
  <relation_argument REFID="SAMPLE_ENG_27-E1" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_27-E4" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_27-R2-1">
    <extent><charseq START="141" END="152">His daughter</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_27-E1-6" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_27-E4-7" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<relation ID="SAMPLE_ENG_27-R3" TYPE="ORG-AFF">
  <relation_argument REFID="SAMPLE_ENG_27-E4" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_27-E2" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_27-R3-1">
    <extent><charseq START="145" END="170">daughter now runs the firm</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_27-E4-7" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_27-E2-8" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_27-EV1" TYPE="Life" SUBTYPE="Die" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_27-E1" ROLE="Victim"/>
  <event_argument REFID="SAMPLE_ENG_27-E3" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_27-EV1-1">
    <extent><charseq START="32" END="111">Anton Weyl, the founder of Weyl Instruments, died in Ostrel at the age
of ninety</charseq></extent>
    <anchor><charseq START="77" END="80">died</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_27-E1-1" ROLE="Victim"/>
    <event_mention_argument REFID="SAMPLE_ENG_27-E3-4" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_27-EV2" TYPE="Personnel" SUBTYPE="End-Position" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_27-E1" ROLE="Person"/>
  <event_mention ID="SAMPLE_ENG_27-EV2-1">
    <extent><charseq START="114" END="138">He retired only last year</charseq></extent>
    <anchor><charseq START="117" END="123">retired</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_27-E1-5" ROLE="Person"/>
  </event_mention>
</event>
</document>
</source_file>
