<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_10.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_10">
<entity ID="SAMPLE_ENG_10-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_10-E1-1" TYPE="NOM">
    <extent><charseq START="32" END="37">Gunmen</charseq></extent>
    <head><charseq START="32" END="37">Gunmen</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_10-E2" TYPE="VEH" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_10-E2-2" TYPE="NOM">
    <extent><charseq START="50" END="52">bus</charseq></extent>
    <head><charseq START="50" END="52">bus</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_10-E3" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_10-E3-3" TYPE="NAM">
    <extent><charseq START="57" END="67">Sarn Valley</charseq></extent>
    <head><charseq START="57" END="67">Sarn Valley</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_10-E4" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_10-E4-4" TYPE="NOM">
    <extent><charseq START="84" END="89">driver</charseq></extent>
    <head><charseq START="84" END="89">driver</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_10-E5" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_10-E5-5" TYPE="NOM">
    <extent><charseq START="111" END="120">passengers</charseq></extent>
    <head><charseq START="111" END="120">passengers</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_10-E6" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_10-E6-6" TYPE="NOM">
    <extent><charseq START="136" END="141">Police</charseq></extent>
    <head><charseq START="136" END="141">Police</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_10-E7" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_10-E7-7" TYPE="NOM">
    <extent><charseq START="162" END="164">men</charseq></extent>
    <head><charseq START="162" END="164">men</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_10-R1" TYPE="PHYS">
  <relation_argument REFID="SAMPLE_ENG_10-E1" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_10-E3" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_10-R1-1">
    <extent><charseq START="32" END="67">Gunmen fired on a bus in Sarn Valley</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_10-E1-1" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_10-E3-3" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_10-EV1" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_10-E1" ROLE="Attacker"/>
  <event_argument REFID="SAMPLE_ENG_10-E2" ROLE="Target"/>
  <event_argument REFID="SAMPLE_ENG_10-E3" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_10-EV1-1">
    <extent><charseq START="32" END="77">Gunmen fired on a bus in Sarn Valley on Sunday</charseq></extent>
    <anchor><charseq START="39" END="43">fired</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_10-E1-1" ROLE="Attacker"/>
    <event_mention_argument REFID="SAMPLE_ENG_10-E2-2" ROLE="Target"/>
    <event_mention_argument REFID="SAMPLE_ENG_10-E3-3" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_10-EV2" TYPE="Life" SUBTYPE="Die" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_10-E4" ROLE="Victim"/>
  <event_mention ID="SAMPLE_ENG_10-EV2-1">
    <extent><charseq START="80" END="133">The driver was killed
and nine passengers were injured</charseq></extent>
    <anchor><charseq START="95" END="100">killed</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_10-E4-4" ROLE="Victim"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_10-EV3" TYPE="Life" SUBTYPE="Injure" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_10-E5" ROLE="Victim"/>
  <event_mention ID="SAMPLE_ENG_10-EV3-1">
    <extent><charseq START="80" END="133">The driver was killed
and nine passengers were injured</charseq></extent>
    <anchor><charseq START="127" END="133">injured</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_10-E5-5" ROLE="Victim"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_10-EV4" TYPE="Justice" SUBTYPE="Arrest-Jail" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_10-E6" ROLE="Agent"/>
  <event_argument REFID="SAMPLE_ENG_10-E7" ROLE="Person"/>
  <event_mention ID="SAMPLE_ENG_10-EV4-1">
    <extent><charseq START="136" END="164">Police later detained two men</charseq></extent>
    <anchor><charseq START="149" END="156">detained</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_10-E6-6" ROLE="Agent"/>
    <event_mention_argument REFID="SAMPLE_ENG_10-E7-7" ROLE="Person"/>
  </event_mention>
</event>
</document>
</source_file>
