<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_08.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_08">
<entity ID="SAMPLE_ENG_08-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_08-E1-1" TYPE="NOM">
    <extent><charseq START="32" END="37">Nurses</charseq></extent>
    <head><charseq START="32" END="37">Nurses</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_08-E2" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_08-E2-2" TYPE="NOM">
    <extent><charseq START="57" END="64">hospital</charseq></extent>
    <head><charseq START="57" END="64">hospital</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_08-E3" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_08-E3-3" TYPE="NAM">
    <extent><charseq START="69" END="74">Merrow</charseq></extent>
    <head><charseq START="69" END="74">Merrow</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_08-E4" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_08-E4-4" TYPE="NAM">
    <extent><charseq START="93" END="101">Olen Pask</charseq></extent>
    <head><charseq START="93" END="101">Olen Pask</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_08-E4-5" TYPE="NOM">
    <extent><charseq START="104" END="111">director</charseq></extent>
    <head><charseq START="104" END="111">director</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_08-E5" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_08-E5-6" TYPE="NOM">
    <extent><charseq START="127" END="131">board</charseq></extent>
    <head><charseq START="127" END="131">board</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_08-E6" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_08-E6-7" TYPE="NOM">
    <extent><charseq START="144" END="152">delegates</charseq></extent>
    <head><charseq START="144" END="152">delegates</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_08-R1" TYPE="ORG-AFF">
  <relation_argument REFID="SAMPLE_ENG_08-E4" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_08-E5" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_08-R1-1">
    <extent><charseq START="104" END="131">director of the health board</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_08-E4-5" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_08-E5-6" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<relation ID="SAMPLE_ENG_08-R2" TYPE="PART-WHOLE">
  <relation_argument REFID="SAMPLE_ENG_08-E2" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_08-E3" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_08-R2-1">
    <extent><charseq START="57" END="74">hospital in Merrow</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_08-E2-2" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_08-E3-3" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_08-EV1" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_08-E1" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_08-E2" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_08-EV1-1">
    <extent><charseq START="32" END="90">Nurses picketed the main hospital in Merrow for a third day</charseq></extent>
    <anchor><charseq START="39" END="46">picketed</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_08-E1-1" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_08-E2-2" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_08-EV2" TYPE="Contact" SUBTYPE="Meet" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_08-E4" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_08-E6" ROLE="Entity"/>
  <event_mention ID="SAMPLE_ENG_08-EV2-1">
    <extent><charseq START="93" END="173">Olen Pask,
director of the health board, met their delegates but offered no raise</charseq></extent>
    <anchor><charseq START="134" END="136">met</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_08-E4-4" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_08-E6-7" ROLE="Entity"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_08-EV3" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Other" POLARITY="Positive" GENERICITY="Specific" TENSE="Future">
  <event_mention ID="SAMPLE_ENG_08-EV3-1">
    <extent><charseq START="176" END="210">More strikes are expected this week</charseq></extent>
    <anchor><charseq START="181" END="187">strikes</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
