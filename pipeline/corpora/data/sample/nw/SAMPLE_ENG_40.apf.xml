<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_40.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_40">
<entity ID="SAMPLE_ENG_40-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_40-E1-1" TYPE="NOM">
    <extent><charseq START="32" END="37">Bakers</charseq></extent>
    <head><charseq START="32" END="37">Bakers</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_40-E2" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_40-E2-2" TYPE="NAM">
    <extent><charseq START="50" END="55">Tarvin</charseq></extent>
    <head><charseq START="50" END="55">Tarvin</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_40-E3" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_40-E3-3" TYPE="NAM">
    <extent><charseq START="82" END="90">Lena Korr</charseq></extent>
    <head><charseq START="82" END="90">Lena Korr</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_40-E3-4" TYPE="NOM">
    <extent><charseq START="93" END="96">head</charseq></extent>
    <head><charseq START="93" END="96">head</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_40-E4" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_40-E4-5" TYPE="NOM">
    <extent><charseq START="107" END="111">guild</charseq></extent>
    <head><charseq START="107" END="111">guild</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_40-E5" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_40-E5-6" TYPE="NOM">
    <extent><charseq START="122" END="126">mayor</charseq></extent>
    <head><charseq START="122" END="126">mayor</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_40-R1" TYPE="ORG-AFF">
  <relation_argument REFID="SAMPLE_ENG_40-E3" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_40-E4" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_40-R1-1">
    <extent><charseq START="93" END="111">head of
their guild</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_40-E3-4" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_40-E4-5" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_40-EV1" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_40-E1" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_40-E2" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_40-EV1-1">
    <extent><charseq START="32" END="79">Bakers marched in Tarvin over the price of flour</charseq></extent>
    <anchor><charseq START="39" END="45">marched</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_40-E1-1" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_40-E2-2" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_40-EV2" TYPE="Contact" SUBTYPE="Meet" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_40-E3" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_40-E5" ROLE="Entity"/>
  <event_mention ID="SAMPLE_ENG_40-EV2-1">
    <extent><charseq START="82" END="137">Lena Korr, head of
their guild, met the mayor afterwards</charseq></extent>
    <anchor><charseq START="114" END="116">met</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_40-E3-3" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_40-E5-6" ROLE="Entity"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_40-EV3" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_40-EV3-1">
    <extent><charseq START="140" END="171">But the strikes remain unpopular</charseq></extent>
    <anchor><charseq START="148" END="154">strikes</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
