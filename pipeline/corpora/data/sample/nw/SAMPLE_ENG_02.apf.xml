<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_02.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_02">
<entity ID="SAMPLE_ENG_02-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_02-E1-1" TYPE="NOM">
    <extent><charseq START="32" END="38">Dockers</charseq></extent>
    <head><charseq START="32" END="38">Dockers</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_02-E2" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_02-E2-2" TYPE="NAM">
    <extent><charseq START="56" END="66">Port Halvey</charseq></extent>
    <head><charseq START="56" END="66">Port Halvey</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_02-E3" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_02-E3-3" TYPE="NAM">
    <extent><charseq START="102" END="112">Irma Toskel</charseq></extent>
    <head><charseq START="102" END="112">Irma Toskel</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_02-E3-4" TYPE="NOM">
    <extent><charseq START="115" END="120">leader</charseq></extent>
    <head><charseq START="115" END="120">leader</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_02-E4" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_02-E4-5" TYPE="NOM">
    <extent><charseq START="129" END="133">union</charseq></extent>
    <head><charseq START="129" END="133">union</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_02-R1" TYPE="ORG-AFF">
  <relation_argument REFID="SAMPLE_ENG_02-E3" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_02-E4" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_02-R1-1">
    <extent><charseq START="115" END="133">leader of the union</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_02-E3-4" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_02-E4-5" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_02-EV1" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_02-E1" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_02-E2" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_02-EV1-1">
    <extent><charseq START="32" END="99">Dockers marched through Port Halvey on Monday to demand higher wages</charseq></extent>
    <anchor><charseq START="40" END="46">marched</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_02-E1-1" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_02-E2-2" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_02-EV2" TYPE="Conflict" SUBTYPE="Demonstrate" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_02-EV2-1">
    <extent><charseq START="169" END="193">The
strikes proved costly</charseq></extent>
    <anchor><charseq START="173" END="179">strikes</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
