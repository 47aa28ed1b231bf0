<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_30.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_30">
<entity ID="SAMPLE_ENG_30-E1" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_30-E1-1" TYPE="NOM">
    <extent><charseq START="41" END="47">council</charseq></extent>
    <head><charseq START="41" END="47">council</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_30-E2" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_30-E2-2" TYPE="NAM">
    <extent><charseq START="59" END="68">Corin Vale</charseq></extent>
    <head><charseq START="59" END="68">Corin Vale</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_30-E2-4" TYPE="NAM">
    <extent><charseq START="107" END="110">Vale</charseq></extent>
    <head><charseq START="107" END="110">Vale</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_30-E2-5" TYPE="PRO">
    <extent><charseq START="126" END="127">he</charseq></extent>
    <head><charseq START="126" END="127">he</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_30-E2-7" TYPE="PRO">
    <extent><charseq START="166" END="168">him</charseq></extent>
    <head><charseq START="166" END="168">him</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_30-E3" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_30-E3-3" TYPE="NOM">
    <extent><charseq START="92" END="95">jury</charseq></extent>
    <head><charseq START="92" END="95">jury</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_30-E4" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_30-E4-6" TYPE="NOM">
    <extent><charseq START="154" END="159">Guards</charseq></extent>
    <head><charseq START="154" END="159">Guards</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_30-E5" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_30-E5-8" TYPE="NOM">
    <extent><charseq START="173" END="178">prison</charseq></extent>
    <head><charseq START="173" END="178">prison</charseq></head>
  </entity_mention>
</entity>
<event ID="SAMPLE_ENG_30-EV1" TYPE="Personnel" SUBTYPE="End-Position" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_30-E1" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_30-E2" ROLE="Person"/>
  <event_mention ID="SAMPLE_ENG_30-EV1-1">
    <extent><charseq START="32" END="87">The city council dismissed Corin Vale over missing funds</charseq></extent>
    <anchor><charseq START="49" END="57">dismissed</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_30-E1-1" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_30-E2-2" ROLE="Person"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_30-EV2" TYPE="Justice" SUBTYPE="Convict" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_30-E3" ROLE="Adjudicator"/>
  <event_argument REFID="SAMPLE_ENG_30-E2" ROLE="Defendant"/>
  <event_mention ID="SAMPLE_ENG_30-EV2-1">
    <extent><charseq START="90" END="151">A jury
convicted Vale in March, and he was sentenced on Monday</charseq></extent>
    <anchor><charseq START="97" END="105">convicted</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_30-E3-3" ROLE="Adjudicator"/>
    <event_mention_argument REFID="SAMPLE_ENG_30-E2-4" ROLE="Defendant"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_30-EV3" TYPE="Justice" SUBTYPE="Sentence" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_30-E2" ROLE="Defendant"/>
  <event_mention ID="SAMPLE_ENG_30-EV3-1">
    <extent><charseq START="90" END="151">A jury
convicted Vale in March, and he was sentenced on Monday</charseq></extent>
    <anchor><charseq START="133" END="141">sentenced</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_30-E2-5" ROLE="Defendant"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_30-EV4" TYPE="Movement" SUBTYPE="Transport" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_30-E4" ROLE="Agent"/>
  <event_argument REFID="SAMPLE_ENG_30-E2" ROLE="Artifact"/>
  <event_argument REFID="SAMPLE_ENG_30-E5" ROLE="Destination"/>
  <event_mention ID="SAMPLE_ENG_30-EV4-1">
    <extent><charseq START="154" END="178">Guards took him
to prison</charseq></extent>
    <anchor><charseq START="161" END="164">took</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_30-E4-6" ROLE="Agent"/>
    <event_mention_argument REFID="SAMPLE_ENG_30-E2-7" ROLE="Artifact"/>
    <event_mention_argument REFID="SAMPLE_ENG_30-E5-8" ROLE="Destination"/>
  </event_mention>
</event>
</document>
</source_file>
