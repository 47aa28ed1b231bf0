<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_05.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_05">
<entity ID="SAMPLE_ENG_05-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_05-E1-1" TYPE="NOM">
    <extent><charseq START="32" END="37">Police</charseq></extent>
    <head><charseq START="32" END="37">Police</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_05-E2" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_05-E2-2" TYPE="NAM">
    <extent><charseq START="48" END="57">Tovan Reik</charseq></extent>
    <head><charseq START="48" END="57">Tovan Reik</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_05-E2-5" TYPE="PRO">
    <extent><charseq START="100" END="102">him</charseq></extent>
    <head><charseq START="100" END="102">him</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_05-E2-6" TYPE="NAM">
    <extent><charseq START="130" END="133">Reik</charseq></extent>
    <head><charseq START="130" END="133">Reik</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_05-E2-7" TYPE="NOM">
    <extent><charseq START="145" END="149">clerk</charseq></extent>
    <head><charseq START="145" END="149">clerk</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_05-E3" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_05-E3-3" TYPE="NAM">
    <extent><charseq START="62" END="67">Keldor</charseq></extent>
    <head><charseq START="62" END="67">Keldor</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_05-E4" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_05-E4-4" TYPE="NOM">
    <extent><charseq START="80" END="90">Prosecutors</charseq></extent>
    <head><charseq START="80" END="90">Prosecutors</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_05-E5" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_05-E5-8" TYPE="NAM">
    <extent><charseq START="154" END="165">Norland Bank</charseq></extent>
    <head><charseq START="154" END="165">Norland Bank</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_05-R1" TYPE="ORG-AFF">
  <relation_argument REFID="SAMPLE_ENG_05-E2" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_05-E5" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_05-R1-1">
    <extent><charseq START="145" END="165">clerk at Norland Bank</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_05-E2-7" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_05-E5-8" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<relation ID="SAMPLE_ENG_05-R2" TYPE="PHYS">
  <relation_argument REFID="SAMPLE_ENG_05-E2" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_05-E3" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_05-R2-1">
    <extent><charseq START="48" END="67">Tovan Reik in Keldor</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_05-E2-2" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_05-E3-3" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_05-EV1" TYPE="Justice" SUBTYPE="Arrest-Jail" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_05-E1" ROLE="Agent"/>
  <event_argument REFID="SAMPLE_ENG_05-E2" ROLE="Person"/>
  <event_argument REFID="SAMPLE_ENG_05-E3" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_05-EV1-1">
    <extent><charseq START="32" END="77">Police arrested Tovan Reik in Keldor on Friday</charseq></extent>
    <anchor><charseq START="39" END="46">arrested</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_05-E1-1" ROLE="Agent"/>
    <event_mention_argument REFID="SAMPLE_ENG_05-E2-2" ROLE="Person"/>
    <event_mention_argument REFID="SAMPLE_ENG_05-E3-3" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_05-EV2" TYPE="Justice" SUBTYPE="Charge-Indict" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_05-E4" ROLE="Prosecutor"/>
  <event_argument REFID="SAMPLE_ENG_05-E2" ROLE="Defendant"/>
  <event_mention ID="SAMPLE_ENG_05-EV2-1">
    <extent><charseq START="80" END="127">Prosecutors charged him
with fraud an hour later</charseq></extent>
    <anchor><charseq START="92" END="98">charged</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_05-E4-4" ROLE="Prosecutor"/>
    <event_mention_argument REFID="SAMPLE_ENG_05-E2-5" ROLE="Defendant"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_05-EV3" TYPE="Justice" SUBTYPE="Charge-Indict" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_05-EV3-1">
    <extent><charseq START="187" END="216">The charges came as a surprise</charseq></extent>
    <anchor><charseq START="191" END="197">charges</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
