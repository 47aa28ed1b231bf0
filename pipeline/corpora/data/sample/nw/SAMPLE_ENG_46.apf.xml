<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_46.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_46">
<entity ID="SAMPLE_ENG_46-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_46-E1-1" TYPE="NOM">
    <extent><charseq START="40" END="46">workers</charseq></extent>
    <head><charseq START="40" END="46">workers</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_46-E1-5" TYPE="PRO">
    <extent><charseq START="125" END="128">them</charseq></extent>
    <head><charseq START="125" END="128">them</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_46-E2" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_46-E2-2" TYPE="NAM">
    <extent><charseq START="59" END="64">Merrow</charseq></extent>
    <head><charseq START="59" END="64">Merrow</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_46-E3" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_46-E3-3" TYPE="NOM">
    <extent><charseq START="83" END="88">Police</charseq></extent>
    <head><charseq START="83" END="88">Police</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_46-E4" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_46-E4-4" TYPE="NOM">
    <extent><charseq START="105" END="112">students</charseq></extent>
    <head><charseq START="105" END="112">students</charseq></head>
  </entity_mention>
</entity>
<event ID="SAMPLE_ENG_46-EV1" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_46-E1" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_46-E2" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_46-EV1-1">
    <extent><charseq START="32" END="80">Textile workers rallied in Merrow for safer mills</charseq></extent>
    <anchor><charseq START="48" END="54">rallied</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_46-E1-1" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_46-E2-2" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_46-EV2" TYPE="Justice" SUBTYPE="Arrest-Jail" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_46-E3" ROLE="Agent"/>
  <event_argument REFID="SAMPLE_ENG_46-E4" ROLE="Person"/>
  <event_mention ID="SAMPLE_ENG_46-EV2-1">
    <extent><charseq START="83" END="128">Police detained three
students who joined them</charseq></extent>
    <anchor><charseq START="90" END="97">detained</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_46-E3-3" ROLE="Agent"/>
    <event_mention_argument REFID="SAMPLE_ENG_46-E4-4" ROLE="Person"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_46-EV3" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_46-EV3-1">
    <extent><charseq START="131" END="172">Nobody knows how long the strike will last</charseq></extent>
    <anchor><charseq START="157" END="162">strike</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
