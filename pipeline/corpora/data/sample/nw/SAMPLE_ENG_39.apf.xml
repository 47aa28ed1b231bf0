<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_39.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_39">
<entity ID="SAMPLE_ENG_39-E1" TYPE="VEH" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_39-E1-1" TYPE="NOM">
    <extent><charseq START="32" END="37">Planes</charseq></extent>
    <head><charseq START="32" END="37">Planes</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_39-E2" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_39-E2-2" TYPE="NOM">
    <extent><charseq START="54" END="58">store</charseq></extent>
    <head><charseq START="54" END="58">store</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_39-E3" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_39-E3-3" TYPE="NAM">
    <extent><charseq START="63" END="68">Tarvin</charseq></extent>
    <head><charseq START="63" END="68">Tarvin</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_39-E4" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_39-E4-4" TYPE="NOM">
    <extent><charseq START="88" END="94">workers</charseq></extent>
    <head><charseq START="88" END="94">workers</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_39-E5" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_39-E5-5" TYPE="NOM">
    <extent><charseq START="113" END="122">neighbours</charseq></extent>
    <head><charseq START="113" END="122">neighbours</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_39-E6" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_39-E6-6" TYPE="NAM">
    <extent><charseq START="132" END="137">Ostrel</charseq></extent>
    <head><charseq START="132" END="137">Ostrel</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_39-R1" TYPE="PART-WHOLE">
  <relation_argument REFID="SAMPLE_ENG_39-E2" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_39-E3" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_39-R1-1">
    <extent><charseq START="54" END="68">store in Tarvin</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_39-E2-2" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_39-E3-3" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_39-EV1" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_39-E1" ROLE="Instrument"/>
  <event_argument REFID="SAMPLE_ENG_39-E2" ROLE="Target"/>
  <event_argument REFID="SAMPLE_ENG_39-E3" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_39-EV1-1">
    <extent><charseq START="32" END="80">Planes bombed a grain store in Tarvin on Saturday</charseq></extent>
    <anchor><charseq START="39" END="44">bombed</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_39-E1-1" ROLE="Instrument"/>
    <event_mention_argument REFID="SAMPLE_ENG_39-E2-2" ROLE="Target"/>
    <event_mention_argument REFID="SAMPLE_ENG_39-E3-3" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_39-EV2" TYPE="Life" SUBTYPE="Die" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_39-E4" ROLE="Victim"/>
  <event_mention ID="SAMPLE_ENG_39-EV2-1">
    <extent><charseq START="83" END="137">Five workers were
killed, and neighbours fled to Ostrel</charseq></extent>
    <anchor><charseq START="101" END="106">killed</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_39-E4-4" ROLE="Victim"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_39-EV3" TYPE="Movement" SUBTYPE="Transport" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_39-E5" ROLE="Artifact"/>
  <event_argument REFID="SAMPLE_ENG_39-E6" ROLE="Destination"/>
  <event_mention ID="SAMPLE_ENG_39-EV3-1">
    <extent><charseq START="83" END="137">Five workers were
killed, and neighbours fled to Ostrel</charseq></extent>
    <anchor><charseq START="124" END="127">fled</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_39-E5-5" ROLE="Artifact"/>
    <event_mention_argument REFID="SAMPLE_ENG_39-E6-6" ROLE="Destination"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_39-EV4" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_39-EV4-1">
    <extent><charseq START="140" END="171">But the strikes remain unpopular</charseq></extent>
    <anchor><charseq START="148" END="154">strikes</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
