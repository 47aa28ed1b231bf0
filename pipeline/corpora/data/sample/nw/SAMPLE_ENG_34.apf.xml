<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_34.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_34">
<entity ID="SAMPLE_ENG_34-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_34-E1-1" TYPE="NOM">
    <extent><charseq START="32" END="37">Police</charseq></extent>
    <head><charseq START="32" END="37">Police</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_34-E2" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_34-E2-2" TYPE="NAM">
    <extent><charseq START="42" END="47">Ostrel</charseq></extent>
    <head><charseq START="42" END="47">Ostrel</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_34-E3" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_34-E3-3" TYPE="NOM">
    <extent><charseq START="60" END="66">dentist</charseq></extent>
    <head><charseq START="60" END="66">dentist</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_34-E3-4" TYPE="PRO">
    <extent><charseq START="88" END="90">She</charseq></extent>
    <head><charseq START="88" END="90">She</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_34-E3-5" TYPE="PRO">
    <extent><charseq START="118" END="120">Her</charseq></extent>
    <head><charseq START="118" END="120">Her</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_34-E4" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_34-E4-6" TYPE="NOM">
    <extent><charseq START="122" END="127">lawyer</charseq></extent>
    <head><charseq START="122" END="127">lawyer</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_34-R1" TYPE="PER-SOC">
  <relation_argument REFID="SAMPLE_ENG_34-E3" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_34-E4" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_34-R1-1">
    <extent><charseq START="118" END="127">Her lawyer</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_34-E3-5" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_34-E4-6" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<relation ID="SAMPLE_ENG_34-R2" TYPE="GEN-AFF">
  <relation_argument REFID="SAMPLE_ENG_34-E1" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_34-E2" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_34-R2-1">
    <extent><charseq START="32" END="47">Police in Ostrel</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_34-E1-1" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_34-E2-2" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_34-EV1" TYPE="Justice" SUBTYPE="Arrest-Jail" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_34-E1" ROLE="Agent"/>
  <event_argument REFID="SAMPLE_ENG_34-E3" ROLE="Person"/>
  <event_argument REFID="SAMPLE_ENG_34-E2" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_34-EV1-1">
    <extent><charseq START="32" END="85">Police in Ostrel detained a dentist who had no licence</charseq></extent>
    <anchor><charseq START="49" END="56">detained</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_34-E1-1" ROLE="Agent"/>
    <event_mention_argument REFID="SAMPLE_ENG_34-E3-3" ROLE="Person"/>
    <event_mention_argument REFID="SAMPLE_ENG_34-E2-2" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_34-EV2" TYPE="Justice" SUBTYPE="Charge-Indict" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_34-E3" ROLE="Defendant"/>
  <event_mention ID="SAMPLE_ENG_34-EV2-1">
    <extent><charseq START="88" END="115">She was charged
with assault</charseq></extent>
    <anchor><charseq START="96" END="102">charged</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_34-E3-4" ROLE="Defendant"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_34-EV3" TYPE="Justice" SUBTYPE="Charge-Indict" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_34-EV3-1">
    <extent><charseq START="118" END="153">Her lawyer called the charges absurd</charseq></extent>
    <anchor><charseq START="140" END="146">charges</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
