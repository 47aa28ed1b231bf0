<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_47.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_47">
<entity ID="SAMPLE_ENG_47-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_47-E1-1" TYPE="NOM">
    <extent><charseq START="34" END="38">judge</charseq></extent>
    <head><charseq START="34" END="38">judge</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_47-E2" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_47-E2-2" TYPE="NAM">
    <extent><charseq START="50" END="59">Ilo Brecht</charseq></extent>
    <head><charseq START="50" END="59">Ilo Brecht</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_47-E2-3" TYPE="NOM">
    <extent><charseq START="71" END="78">director</charseq></extent>
    <head><charseq START="71" END="78">director</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_47-E2-6" TYPE="PRO">
    <extent><charseq START="134" END="136">him</charseq></extent>
    <head><charseq START="134" END="136">him</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_47-E2-7" TYPE="PRO">
    <extent><charseq START="150" END="152">His</charseq></extent>
    <head><charseq START="150" END="152">His</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_47-E3" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_47-E3-4" TYPE="NAM">
    <extent><charseq START="83" END="95">Tessel Motors</charseq></extent>
    <head><charseq START="83" END="95">Tessel Motors</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_47-E4" TYPE="ORG" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_47-E4-5" TYPE="NOM">
    <extent><charseq START="115" END="118">jury</charseq></extent>
    <head><charseq START="115" END="118">jury</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_47-E5" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_47-E5-8" TYPE="NOM">
    <extent><charseq START="154" END="157">wife</charseq></extent>
    <head><charseq START="154" END="157">wife</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_47-E6" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_47-E6-9" TYPE="NAM">
    <extent><charseq START="172" END="176">Brask</charseq></extent>
    <head><charseq START="172" END="176">Brask</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_47-R1" TYPE="ORG-AFF">
  <relation_argument REFID="SAMPLE_ENG_47-E2" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_47-E3" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_47-R1-1">
    <extent><charseq START="71" END="95">director of Tessel Motors</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_47-E2-3" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_47-E3-4" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<relation ID="SAMPLE_ENG_47-R2" TYPE="PER-SOC">
  <relation_argument REFID="SAMPLE_ENG_47-E2" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_47-E5" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_47-R2-1">
    <extent><charseq START="150" END="157">His wife</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_47-E2-7" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_47-E5-8" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_47-EV1" TYPE="Justice" SUBTYPE="Sentence" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_47-E1" ROLE="Adjudicator"/>
  <event_argument REFID="SAMPLE_ENG_47-E2" ROLE="Defendant"/>
  <event_mention ID="SAMPLE_ENG_47-EV1-1">
    <extent><charseq START="32" END="110">A judge sentenced Ilo Brecht, a former director of Tessel Motors, to
four years</charseq></extent>
    <anchor><charseq START="40" END="48">sentenced</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_47-E1-1" ROLE="Adjudicator"/>
    <event_mention_argument REFID="SAMPLE_ENG_47-E2-2" ROLE="Defendant"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_47-EV2" TYPE="Justice" SUBTYPE="Convict" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_47-E4" ROLE="Adjudicator"/>
  <event_argument REFID="SAMPLE_ENG_47-E2" ROLE="Defendant"/>
  <event_mention ID="SAMPLE_ENG_47-EV2-1">
    <extent><charseq START="113" END="147">A jury had convicted him of forgery</charseq></extent>
    <anchor><charseq START="124" END="132">convicted</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_47-E4-5" ROLE="Adjudicator"/>
    <event_mention_argument REFID="SAMPLE_ENG_47-E2-6" ROLE="Defendant"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_47-EV3" TYPE="Movement" SUBTYPE="Transport" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_47-E5" ROLE="Artifact"/>
  <event_argument REFID="SAMPLE_ENG_47-E6" ROLE="Destination"/>
  <event_mention ID="SAMPLE_ENG_47-EV3-1">
    <extent><charseq START="150" END="195">His wife travelled to
Brask before the verdict</charseq></extent>
    <anchor><charseq START="159" END="167">travelled</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_47-E5-8" ROLE="Artifact"/>
    <event_mention_argument REFID="SAMPLE_ENG_47-E6-9" ROLE="Destination"/>
  </event_mention>
</event>
</document>
</source_file>
