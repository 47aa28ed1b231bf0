<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_42.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_42">
<entity ID="SAMPLE_ENG_42-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_42-E1-1" TYPE="NOM">
    <extent><charseq START="32" END="37">Rebels</charseq></extent>
    <head><charseq START="32" END="37">Rebels</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_42-E2" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_42-E2-2" TYPE="NOM">
    <extent><charseq START="56" END="60">depot</charseq></extent>
    <head><charseq START="56" END="60">depot</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_42-E3" TYPE="WEA" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_42-E3-3" TYPE="NOM">
    <extent><charseq START="67" END="74">grenades</charseq></extent>
    <head><charseq START="67" END="74">grenades</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_42-E4" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_42-E4-4" TYPE="NOM">
    <extent><charseq START="87" END="94">soldiers</charseq></extent>
    <head><charseq START="87" END="94">soldiers</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_42-E5" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_42-E5-5" TYPE="NOM">
    <extent><charseq START="110" END="119">Commanders</charseq></extent>
    <head><charseq START="110" END="119">Commanders</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_42-E6" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_42-E6-6" TYPE="NAM">
    <extent><charseq START="128" END="133">Dunmar</charseq></extent>
    <head><charseq START="128" END="133">Dunmar</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_42-R1" TYPE="ART">
  <relation_argument REFID="SAMPLE_ENG_42-E1" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_42-E3" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_42-R1-1">
    <extent><charseq START="32" END="74">Rebels attacked an army depot with grenades</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_42-E1-1" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_42-E3-3" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_42-EV1" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_42-E1" ROLE="Attacker"/>
  <event_argument REFID="SAMPLE_ENG_42-E2" ROLE="Target"/>
  <event_mention ID="SAMPLE_ENG_42-EV1-1">
    <extent><charseq START="32" END="107">Rebels attacked an army depot with grenades, and eight soldiers were
wounded</charseq></extent>
    <anchor><charseq START="39" END="46">attacked</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_42-E1-1" ROLE="Attacker"/>
    <event_mention_argument REFID="SAMPLE_ENG_42-E2-2" ROLE="Target"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_42-EV2" TYPE="Life" SUBTYPE="Injure" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_42-E4" ROLE="Victim"/>
  <event_mention ID="SAMPLE_ENG_42-EV2-1">
    <extent><charseq START="32" END="107">Rebels attacked an army depot with grenades, and eight soldiers were
wounded</charseq></extent>
    <anchor><charseq START="101" END="107">wounded</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_42-E4-4" ROLE="Victim"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_42-EV3" TYPE="Contact" SUBTYPE="Meet" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_42-E5" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_42-E6" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_42-EV3-1">
    <extent><charseq START="110" END="141">Commanders met in Dunmar at noon</charseq></extent>
    <anchor><charseq START="121" END="123">met</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_42-E5-5" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_42-E6-6" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_42-EV4" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Other" POLARITY="Positive" GENERICITY="Specific" TENSE="Future">
  <event_mention ID="SAMPLE_ENG_42-EV4-1">
    <extent><charseq START="144" END="170">Further strikes seem likely</charseq></extent>
    <anchor><charseq START="152" END="158">strikes</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
