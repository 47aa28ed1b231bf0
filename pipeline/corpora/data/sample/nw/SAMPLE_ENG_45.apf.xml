<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_45.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_45">
<entity ID="SAMPLE_ENG_45-E1" TYPE="WEA" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_45-E1-1" TYPE="NOM">
    <extent><charseq START="34" END="39">rocket</charseq></extent>
    <head><charseq START="34" END="39">rocket</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_45-E2" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_45-E2-2" TYPE="NOM">
    <extent><charseq START="47" END="52">school</charseq></extent>
    <head><charseq START="47" END="52">school</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_45-E3" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_45-E3-3" TYPE="NAM">
    <extent><charseq START="57" END="67">Sarn Valley</charseq></extent>
    <head><charseq START="57" END="67">Sarn Valley</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_45-E4" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_45-E4-4" TYPE="NOM">
    <extent><charseq START="78" END="85">teachers</charseq></extent>
    <head><charseq START="78" END="85">teachers</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_45-E5" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_45-E5-5" TYPE="NOM">
    <extent><charseq START="97" END="100">army</charseq></extent>
    <head><charseq START="97" END="100">army</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_45-E6" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_45-E6-6" TYPE="NOM">
    <extent><charseq START="116" END="124">positions</charseq></extent>
    <head><charseq START="116" END="124">positions</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_45-R1" TYPE="PART-WHOLE">
  <relation_argument REFID="SAMPLE_ENG_45-E2" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_45-E3" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_45-R1-1">
    <extent><charseq START="47" END="67">school in Sarn Valley</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_45-E2-2" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_45-E3-3" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_45-EV1" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_45-E1" ROLE="Instrument"/>
  <event_argument REFID="SAMPLE_ENG_45-E2" ROLE="Target"/>
  <event_argument REFID="SAMPLE_ENG_45-E3" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_45-EV1-1">
    <extent><charseq START="32" END="90">A rocket hit a school in Sarn Valley, and two teachers died</charseq></extent>
    <anchor><charseq START="41" END="43">hit</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_45-E1-1" ROLE="Instrument"/>
    <event_mention_argument REFID="SAMPLE_ENG_45-E2-2" ROLE="Target"/>
    <event_mention_argument REFID="SAMPLE_ENG_45-E3-3" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_45-EV2" TYPE="Life" SUBTYPE="Die" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_45-E4" ROLE="Victim"/>
  <event_mention ID="SAMPLE_ENG_45-EV2-1">
    <extent><charseq START="32" END="90">A rocket hit a school in Sarn Valley, and two teachers died</charseq></extent>
    <anchor><charseq START="87" END="90">died</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_45-E4-4" ROLE="Victim"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_45-EV3" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_45-E5" ROLE="Attacker"/>
  <event_argument REFID="SAMPLE_ENG_45-E6" ROLE="Target"/>
  <event_mention ID="SAMPLE_ENG_45-EV3-1">
    <extent><charseq START="93" END="134">The army
shelled rebel positions in return</charseq></extent>
    <anchor><charseq START="102" END="108">shelled</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_45-E5-5" ROLE="Attacker"/>
    <event_mention_argument REFID="SAMPLE_ENG_45-E6-6" ROLE="Target"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_45-EV4" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_45-EV4-1">
    <extent><charseq START="137" END="171">Nobody has claimed the first strike</charseq></extent>
    <anchor><charseq START="166" END="171">strike</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
