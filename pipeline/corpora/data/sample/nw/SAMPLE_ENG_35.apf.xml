<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_35.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_35">
<entity ID="SAMPLE_ENG_35-E1" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_35-E1-1" TYPE="NAM">
    <extent><charseq START="32" END="36">Brask</charseq></extent>
    <head><charseq START="32" END="36">Brask</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_35-E2" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_35-E2-2" TYPE="NOM">
    <extent><charseq START="53" END="57">tower</charseq></extent>
    <head><charseq START="53" END="57">tower</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_35-E3" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_35-E3-3" TYPE="NAM">
    <extent><charseq START="62" END="72">Selby Cross</charseq></extent>
    <head><charseq START="62" END="72">Selby Cross</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_35-E4" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_35-E4-4" TYPE="NOM">
    <extent><charseq START="88" END="97">technician</charseq></extent>
    <head><charseq START="88" END="97">technician</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_35-E5" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_35-E5-5" TYPE="NOM">
    <extent><charseq START="100" END="107">Families</charseq></extent>
    <head><charseq START="100" END="107">Families</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_35-E6" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_35-E6-6" TYPE="NOM">
    <extent><charseq START="125" END="132">shelters</charseq></extent>
    <head><charseq START="125" END="132">shelters</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_35-R1" TYPE="PART-WHOLE">
  <relation_argument REFID="SAMPLE_ENG_35-E2" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_35-E3" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_35-R1-1">
    <extent><charseq START="53" END="72">tower in Selby Cross</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_35-E2-2" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_35-E3-3" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_35-EV1" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_35-E1" ROLE="Attacker"/>
  <event_argument REFID="SAMPLE_ENG_35-E2" ROLE="Target"/>
  <event_argument REFID="SAMPLE_ENG_35-E3" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_35-EV1-1">
    <extent><charseq START="32" END="97">Brask bombed a radar tower in Selby Cross and injured a technician</charseq></extent>
    <anchor><charseq START="38" END="43">bombed</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_35-E1-1" ROLE="Attacker"/>
    <event_mention_argument REFID="SAMPLE_ENG_35-E2-2" ROLE="Target"/>
    <event_mention_argument REFID="SAMPLE_ENG_35-E3-3" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_35-EV2" TYPE="Life" SUBTYPE="Injure" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_35-E1" ROLE="Agent"/>
  <event_argument REFID="SAMPLE_ENG_35-E4" ROLE="Victim"/>
  <event_mention ID="SAMPLE_ENG_35-EV2-1">
    <extent><charseq START="32" END="97">Brask bombed a radar tower in Selby Cross and injured a technician</charseq></extent>
    <anchor><charseq START="78" END="84">injured</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_35-E1-1" ROLE="Agent"/>
    <event_mention_argument REFID="SAMPLE_ENG_35-E4-4" ROLE="Victim"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_35-EV3" TYPE="Movement" SUBTYPE="Transport" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_35-E5" ROLE="Artifact"/>
  <event_argument REFID="SAMPLE_ENG_35-E6" ROLE="Destination"/>
  <event_mention ID="SAMPLE_ENG_35-EV3-1">
    <extent><charseq START="100" END="132">Families have moved into shelters</charseq></extent>
    <anchor><charseq START="114" END="118">moved</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_35-E5-5" ROLE="Artifact"/>
    <event_mention_argument REFID="SAMPLE_ENG_35-E6-6" ROLE="Destination"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_35-EV4" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_35-EV4-1">
    <extent><charseq START="135" END="178">Few believe the strikes will change
anything</charseq></extent>
    <anchor><charseq START="151" END="157">strikes</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
