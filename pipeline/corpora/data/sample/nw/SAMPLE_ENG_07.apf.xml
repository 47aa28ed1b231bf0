<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_07.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_07">
<entity ID="SAMPLE_ENG_07-E1" TYPE="VEH" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_07-E1-1" TYPE="NOM">
    <extent><charseq START="34" END="38">drone</charseq></extent>
    <head><charseq START="34" END="38">drone</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_07-E2" TYPE="VEH" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_07-E2-2" TYPE="NOM">
    <extent><charseq START="46" END="51">convoy</charseq></extent>
    <head><charseq START="46" END="51">convoy</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_07-E3" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_07-E3-3" TYPE="NAM">
    <extent><charseq START="61" END="66">Merrow</charseq></extent>
    <head><charseq START="61" END="66">Merrow</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_07-E4" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_07-E4-4" TYPE="NOM">
    <extent><charseq START="77" END="84">soldiers</charseq></extent>
    <head><charseq START="77" END="84">soldiers</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_07-E5" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_07-E5-5" TYPE="NAM">
    <extent><charseq START="92" END="96">Brask</charseq></extent>
    <head><charseq START="92" END="96">Brask</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_07-E5-6" TYPE="PRO">
    <extent><charseq START="103" END="104">it</charseq></extent>
    <head><charseq START="103" END="104">it</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_07-E6" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_07-E6-7" TYPE="NOM">
    <extent><charseq START="121" END="124">camp</charseq></extent>
    <head><charseq START="121" END="124">camp</charseq></head>
  </entity_mention>
</entity>
<event ID="SAMPLE_ENG_07-EV1" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_07-E1" ROLE="Instrument"/>
  <event_argument REFID="SAMPLE_ENG_07-E2" ROLE="Target"/>
  <event_argument REFID="SAMPLE_ENG_07-E3" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_07-EV1-1">
    <extent><charseq START="32" END="89">A drone hit a convoy outside Merrow, and six soldiers died</charseq></extent>
    <anchor><charseq START="40" END="42">hit</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_07-E1-1" ROLE="Instrument"/>
    <event_mention_argument REFID="SAMPLE_ENG_07-E2-2" ROLE="Target"/>
    <event_mention_argument REFID="SAMPLE_ENG_07-E3-3" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_07-EV2" TYPE="Life" SUBTYPE="Die" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_07-E4" ROLE="Victim"/>
  <event_mention ID="SAMPLE_ENG_07-EV2-1">
    <extent><charseq START="32" END="89">A drone hit a convoy outside Merrow, and six soldiers died</charseq></extent>
    <anchor><charseq START="86" END="89">died</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_07-E4-4" ROLE="Victim"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_07-EV3" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_07-E5" ROLE="Attacker"/>
  <event_argument REFID="SAMPLE_ENG_07-E6" ROLE="Target"/>
  <event_mention ID="SAMPLE_ENG_07-EV3-1">
    <extent><charseq START="92" END="132">Brask said
it had attacked a camp as well</charseq></extent>
    <anchor><charseq START="110" END="117">attacked</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_07-E5-6" ROLE="Attacker"/>
    <event_mention_argument REFID="SAMPLE_ENG_07-E6-7" ROLE="Target"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_07-EV4" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Other" POLARITY="Positive" GENERICITY="Specific" TENSE="Future">
  <event_mention ID="SAMPLE_ENG_07-EV4-1">
    <extent><charseq START="135" END="169">More strikes are expected this week</charseq></extent>
    <anchor><charseq START="140" END="146">strikes</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
