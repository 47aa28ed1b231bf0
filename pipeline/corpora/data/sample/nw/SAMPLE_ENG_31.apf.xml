<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_31.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_31">
<entity ID="SAMPLE_ENG_31-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_31-E1-1" TYPE="NOM">
    <extent><charseq START="32" END="39">Soldiers</charseq></extent>
    <head><charseq START="32" END="39">Soldiers</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_31-E2" TYPE="WEA" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_31-E2-2" TYPE="NOM">
    <extent><charseq START="47" END="53">rockets</charseq></extent>
    <head><charseq START="47" END="53">rockets</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_31-E3" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_31-E3-3" TYPE="NOM">
    <extent><charseq START="60" END="63">fort</charseq></extent>
    <head><charseq START="60" END="63">fort</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_31-E4" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_31-E4-4" TYPE="NAM">
    <extent><charseq START="71" END="75">Orrin</charseq></extent>
    <head><charseq START="71" END="75">Orrin</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_31-E5" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_31-E5-5" TYPE="NOM">
    <extent><charseq START="82" END="89">officers</charseq></extent>
    <head><charseq START="82" END="89">officers</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_31-E6" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_31-E6-6" TYPE="NOM">
    <extent><charseq START="100" END="108">villagers</charseq></extent>
    <head><charseq START="100" END="108">villagers</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_31-E7" TYPE="LOC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_31-E7-7" TYPE="NOM">
    <extent><charseq START="122" END="126">hills</charseq></extent>
    <head><charseq START="122" END="126">hills</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_31-R1" TYPE="PHYS">
  <relation_argument REFID="SAMPLE_ENG_31-E3" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_31-E4" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_31-R1-1">
    <extent><charseq START="60" END="75">fort above Orrin</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_31-E3-3" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_31-E4-4" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_31-EV1" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_31-E1" ROLE="Attacker"/>
  <event_argument REFID="SAMPLE_ENG_31-E2" ROLE="Instrument"/>
  <event_argument REFID="SAMPLE_ENG_31-E3" ROLE="Target"/>
  <event_mention ID="SAMPLE_ENG_31-EV1-1">
    <extent><charseq START="32" END="75">Soldiers fired rockets at a fort above Orrin</charseq></extent>
    <anchor><charseq START="41" END="45">fired</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_31-E1-1" ROLE="Attacker"/>
    <event_mention_argument REFID="SAMPLE_ENG_31-E2-2" ROLE="Instrument"/>
    <event_mention_argument REFID="SAMPLE_ENG_31-E3-3" ROLE="Target"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_31-EV2" TYPE="Life" SUBTYPE="Die" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_31-E5" ROLE="Victim"/>
  <event_mention ID="SAMPLE_ENG_31-EV2-1">
    <extent><charseq START="78" END="126">Two officers died and
villagers fled to the hills</charseq></extent>
    <anchor><charseq START="91" END="94">died</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_31-E5-5" ROLE="Victim"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_31-EV3" TYPE="Movement" SUBTYPE="Transport" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_31-E6" ROLE="Artifact"/>
  <event_argument REFID="SAMPLE_ENG_31-E7" ROLE="Destination"/>
  <event_mention ID="SAMPLE_ENG_31-EV3-1">
    <extent><charseq START="78" END="126">Two officers died and
villagers fled to the hills</charseq></extent>
    <anchor><charseq START="110" END="113">fled</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_31-E6-6" ROLE="Artifact"/>
    <event_mention_argument REFID="SAMPLE_ENG_31-E7-7" ROLE="Destination"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_31-EV4" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_31-EV4-1">
    <extent><charseq START="129" END="164">The strikes have divided the country</charseq></extent>
    <anchor><charseq START="133" END="139">strikes</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
