<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_03.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_03">
<entity ID="SAMPLE_ENG_03-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_03-E1-1" TYPE="NOM">
    <extent><charseq START="32" END="37">Rebels</charseq></extent>
    <head><charseq START="32" END="37">Rebels</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_03-E2" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_03-E2-2" TYPE="NOM">
    <extent><charseq START="49" END="54">bridge</charseq></extent>
    <head><charseq START="49" END="54">bridge</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_03-E3" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_03-E3-3" TYPE="NAM">
    <extent><charseq START="61" END="66">Dunmar</charseq></extent>
    <head><charseq START="61" END="66">Dunmar</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_03-E4" TYPE="WEA" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_03-E4-4" TYPE="NOM">
    <extent><charseq START="73" END="79">mortars</charseq></extent>
    <head><charseq START="73" END="79">mortars</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_03-E5" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_03-E5-5" TYPE="NOM">
    <extent><charseq START="90" END="96">farmers</charseq></extent>
    <head><charseq START="90" END="96">farmers</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_03-E6" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_03-E6-6" TYPE="NOM">
    <extent><charseq START="112" END="120">Residents</charseq></extent>
    <head><charseq START="112" END="120">Residents</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_03-E7" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_03-E7-7" TYPE="NAM">
    <extent><charseq START="130" END="140">Selby Cross</charseq></extent>
    <head><charseq START="130" END="140">Selby Cross</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_03-R1" TYPE="PHYS">
  <relation_argument REFID="SAMPLE_ENG_03-E2" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_03-E3" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_03-R1-1">
    <extent><charseq START="49" END="66">bridge near Dunmar</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_03-E2-2" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_03-E3-3" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_03-EV1" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_03-E1" ROLE="Attacker"/>
  <event_argument REFID="SAMPLE_ENG_03-E2" ROLE="Target"/>
  <event_argument REFID="SAMPLE_ENG_03-E3" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_03-EV1-1">
    <extent><charseq START="32" END="109">Rebels shelled a bridge near Dunmar with mortars, and two farmers were
wounded</charseq></extent>
    <anchor><charseq START="39" END="45">shelled</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_03-E1-1" ROLE="Attacker"/>
    <event_mention_argument REFID="SAMPLE_ENG_03-E2-2" ROLE="Target"/>
    <event_mention_argument REFID="SAMPLE_ENG_03-E3-3" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_03-EV2" TYPE="Life" SUBTYPE="Injure" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_03-E5" ROLE="Victim"/>
  <event_mention ID="SAMPLE_ENG_03-EV2-1">
    <extent><charseq START="32" END="109">Rebels shelled a bridge near Dunmar with mortars, and two farmers were
wounded</charseq></extent>
    <anchor><charseq START="103" END="109">wounded</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_03-E5-5" ROLE="Victim"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_03-EV3" TYPE="Movement" SUBTYPE="Transport" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_03-E6" ROLE="Artifact"/>
  <event_argument REFID="SAMPLE_ENG_03-E7" ROLE="Destination"/>
  <event_mention ID="SAMPLE_ENG_03-EV3-1">
    <extent><charseq START="112" END="140">Residents fled to Selby Cross</charseq></extent>
    <anchor><charseq START="122" END="125">fled</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_03-E6-6" ROLE="Artifact"/>
    <event_mention_argument REFID="SAMPLE_ENG_03-E7-7" ROLE="Destination"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_03-EV4" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_03-EV4-1">
    <extent><charseq START="143" END="180">Nobody expects the strikes to
end soon</charseq></extent>
    <anchor><charseq START="162" END="168">strikes</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
