<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_48.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_48">
<entity ID="SAMPLE_ENG_48-E1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_48-E1-1" TYPE="NOM">
    <extent><charseq START="32" END="37">Gunmen</charseq></extent>
    <head><charseq START="32" END="37">Gunmen</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_48-E2" TYPE="VEH" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_48-E2-2" TYPE="NOM">
    <extent><charseq START="57" END="60">boat</charseq></extent>
    <head><charseq START="57" END="60">boat</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_48-E3" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_48-E3-3" TYPE="NAM">
    <extent><charseq START="67" END="71">Lyset</charseq></extent>
    <head><charseq START="67" END="71">Lyset</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_48-E4" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_48-E4-4" TYPE="NOM">
    <extent><charseq START="86" END="91">sailor</charseq></extent>
    <head><charseq START="86" END="91">sailor</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_48-E5" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_48-E5-5" TYPE="NAM">
    <extent><charseq START="94" END="99">Varnia</charseq></extent>
    <head><charseq START="94" END="99">Varnia</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_48-E6" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_48-E6-6" TYPE="NOM">
    <extent><charseq START="110" END="113">pier</charseq></extent>
    <head><charseq START="110" END="113">pier</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_48-E7" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_48-E7-7" TYPE="NOM">
    <extent><charseq START="153" END="159">traders</charseq></extent>
    <head><charseq START="153" END="159">traders</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_48-R1" TYPE="PHYS">
  <relation_argument REFID="SAMPLE_ENG_48-E2" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_48-E3" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_48-R1-1">
    <extent><charseq START="57" END="71">boat near Lyset</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_48-E2-2" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_48-E3-3" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_48-EV1" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_48-E1" ROLE="Attacker"/>
  <event_argument REFID="SAMPLE_ENG_48-E2" ROLE="Target"/>
  <event_mention ID="SAMPLE_ENG_48-EV1-1">
    <extent><charseq START="32" END="91">Gunmen fired at a patrol boat near Lyset and killed a sailor</charseq></extent>
    <anchor><charseq START="39" END="43">fired</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_48-E1-1" ROLE="Attacker"/>
    <event_mention_argument REFID="SAMPLE_ENG_48-E2-2" ROLE="Target"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_48-EV2" TYPE="Life" SUBTYPE="Die" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_48-E1" ROLE="Agent"/>
  <event_argument REFID="SAMPLE_ENG_48-E4" ROLE="Victim"/>
  <event_mention ID="SAMPLE_ENG_48-EV2-1">
    <extent><charseq START="32" END="91">Gunmen fired at a patrol boat near Lyset and killed a sailor</charseq></extent>
    <anchor><charseq START="77" END="82">killed</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_48-E1-1" ROLE="Agent"/>
    <event_mention_argument REFID="SAMPLE_ENG_48-E4-4" ROLE="Victim"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_48-EV3" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_48-E5" ROLE="Attacker"/>
  <event_argument REFID="SAMPLE_ENG_48-E6" ROLE="Target"/>
  <event_mention ID="SAMPLE_ENG_48-EV3-1">
    <extent><charseq START="94" END="124">Varnia
bombed a pier that night</charseq></extent>
    <anchor><charseq START="101" END="106">bombed</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_48-E5-5" ROLE="Attacker"/>
    <event_mention_argument REFID="SAMPLE_ENG_48-E6-6" ROLE="Target"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_48-EV4" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_48-EV4-1">
    <extent><charseq START="127" END="159">The strikes worry foreign traders</charseq></extent>
    <anchor><charseq START="131" END="137">strikes</charseq></anchor>
  </event_mention>
</event>
</document>
</source_file>
