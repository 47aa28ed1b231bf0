<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_25.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_25">
<entity ID="SAMPLE_ENG_25-E1" TYPE="VEH" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_25-E1-1" TYPE="NOM">
    <extent><charseq START="32" END="38">Bombers</charseq></extent>
    <head><charseq START="32" END="38">Bombers</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_25-E2" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_25-E2-2" TYPE="NOM">
    <extent><charseq START="50" END="57">airfield</charseq></extent>
    <head><charseq START="50" END="57">airfield</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_25-E3" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_25-E3-3" TYPE="NAM">
    <extent><charseq START="71" END="75">Brask</charseq></extent>
    <head><charseq START="71" END="75">Brask</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_25-E4" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_25-E4-4" TYPE="NOM">
    <extent><charseq START="78" END="84">General</charseq></extent>
    <head><charseq START="78" END="84">General</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_25-E4-5" TYPE="NAM">
    <extent><charseq START="86" END="94">Oska Venn</charseq></extent>
    <head><charseq START="86" END="94">Oska Venn</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_25-E4-7" TYPE="PRO">
    <extent><charseq START="130" END="131">He</charseq></extent>
    <head><charseq START="130" END="131">He</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_25-E5" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_25-E5-6" TYPE="NOM">
    <extent><charseq START="109" END="117">civilians</charseq></extent>
    <head><charseq START="109" END="117">civilians</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_25-R1" TYPE="PART-WHOLE">
  <relation_argument REFID="SAMPLE_ENG_25-E2" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_25-E3" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_25-R1-1">
    <extent><charseq START="50" END="75">airfield in northern Brask</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_25-E2-2" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_25-E3-3" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_25-EV1" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_25-E1" ROLE="Instrument"/>
  <event_argument REFID="SAMPLE_ENG_25-E2" ROLE="Target"/>
  <event_mention ID="SAMPLE_ENG_25-EV1-1">
    <extent><charseq START="32" END="75">Bombers raided an airfield in northern Brask</charseq></extent>
    <anchor><charseq START="40" END="45">raided</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_25-E1-1" ROLE="Instrument"/>
    <event_mention_argument REFID="SAMPLE_ENG_25-E2-2" ROLE="Target"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_25-EV2" TYPE="Life" SUBTYPE="Injure" MODALITY="Asserted" POLARITY="Negative" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_25-E5" ROLE="Victim"/>
  <event_mention ID="SAMPLE_ENG_25-EV2-1">
    <extent><charseq START="78" END="127">General Oska Venn said
that no civilians were hurt</charseq></extent>
    <anchor><charseq START="124" END="127">hurt</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_25-E5-6" ROLE="Victim"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_25-EV3" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_25-EV3-1">
    <extent><charseq START="130" END="166">He defended the strikes on television</charseq></extent>
    <anchor><charseq START="146" END="152">strikes</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
