<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_01.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_01">
<entity ID="SAMPLE_ENG_01-E1" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_01-E1-1" TYPE="NAM">
    <extent><charseq START="32" END="37">Varnia</charseq></extent>
    <head><charseq START="32" END="37">Varnia</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_01-E2" TYPE="VEH" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_01-E2-2" TYPE="NOM">
    <extent><charseq START="41" END="44">jets</charseq></extent>
    <head><charseq START="41" END="44">jets</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_01-E3" TYPE="FAC" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_01-E3-3" TYPE="NOM">
    <extent><charseq START="60" END="64">depot</charseq></extent>
    <head><charseq START="60" END="64">depot</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_01-E4" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_01-E4-4" TYPE="NAM">
    <extent><charseq START="69" END="74">Keldor</charseq></extent>
    <head><charseq START="69" END="74">Keldor</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_01-E5" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_01-E5-5" TYPE="NOM">
    <extent><charseq START="111" END="116">guards</charseq></extent>
    <head><charseq START="111" END="116">guards</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_01-E6" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_01-E6-6" TYPE="NOM">
    <extent><charseq START="153" END="161">Ministers</charseq></extent>
    <head><charseq START="153" END="161">Ministers</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_01-E7" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_01-E7-7" TYPE="NAM">
    <extent><charseq START="176" END="181">Ostrel</charseq></extent>
    <head><charseq START="176" END="181">Ostrel</charseq></head>
  </entity_mention>
</entity>
<relation ID="SAMPLE_ENG_01-R1" TYPE="ART">
  <relation_argument REFID="SAMPLE_ENG_01-E1" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_01-E2" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_01-R1-1">
    <extent><charseq START="32" END="44">Varnia's jets</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_01-E1-1" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_01-E2-2" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<relation ID="SAMPLE_ENG_01-R2" TYPE="PART-WHOLE">
  <relation_argument REFID="SAMPLE_ENG_01-E3" ROLE="Arg-1"/>
  <relation_argument REFID="SAMPLE_ENG_01-E4" ROLE="Arg-2"/>
  <relation_mention ID="SAMPLE_ENG_01-R2-1">
    <extent><charseq START="60" END="74">depot in Keldor</charseq></extent>
    <relation_mention_argument REFID="SAMPLE_ENG_01-E3-3" ROLE="Arg-1"/>
    <relation_mention_argument REFID="SAMPLE_ENG_01-E4-4" ROLE="Arg-2"/>
  </relation_mention>
</relation>
<event ID="SAMPLE_ENG_01-EV1" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_01-E1" ROLE="Attacker"/>
  <event_argument REFID="SAMPLE_ENG_01-E2" ROLE="Instrument"/>
  <event_argument REFID="SAMPLE_ENG_01-E3" ROLE="Target"/>
  <event_argument REFID="SAMPLE_ENG_01-E4" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_01-EV1-1">
    <extent><charseq START="32" END="86">Varnia's jets bombed a fuel depot in Keldor before dawn</charseq></extent>
    <anchor><charseq START="46" END="51">bombed</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_01-E1-1" ROLE="Attacker"/>
    <event_mention_argument REFID="SAMPLE_ENG_01-E2-2" ROLE="Instrument"/>
    <event_mention_argument REFID="SAMPLE_ENG_01-E3-3" ROLE="Target"/>
    <event_mention_argument REFID="SAMPLE_ENG_01-E4-4" ROLE="Place"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_01-EV2" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_mention ID="SAMPLE_ENG_01-EV2-1">
    <extent><charseq START="89" END="116">The blast
killed four guards</charseq></extent>
    <anchor><charseq START="93" END="97">blast</charseq></anchor>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_01-EV3" TYPE="Life" SUBTYPE="Die" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="SAMPLE_ENG_01-E5" ROLE="Victim"/>
  <event_mention ID="SAMPLE_ENG_01-EV3-1">
    <extent><charseq START="89" END="116">The blast
killed four guards</charseq></extent>
    <anchor><charseq START="99" END="104">killed</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_01-E5-5" ROLE="Victim"/>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_01-EV4" TYPE="Conflict" SUBTYPE="Attack" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Unspecified">
  <event_mention ID="SAMPLE_ENG_01-EV4-1">
    <extent><charseq START="119" END="150">The strikes proved controversial</charseq></extent>
    <anchor><charseq START="123" END="129">strikes</charseq></anchor>
  </event_mention>
</event>
<event ID="SAMPLE_ENG_01-EV5" TYPE="Contact" SUBTYPE="Meet" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Future">
  <event_argument REFID="SAMPLE_ENG_01-E6" ROLE="Entity"/>
  <event_argument REFID="SAMPLE_ENG_01-E7" ROLE="Place"/>
  <event_mention ID="SAMPLE_ENG_01-EV5-1">
    <extent><charseq START="153" END="200">Ministers will
meet in Ostrel to discuss a truce</charseq></extent>
    <anchor><charseq START="168" END="171">meet</charseq></anchor>
    <event_mention_argument REFID="SAMPLE_ENG_01-E6-6" ROLE="Entity"/>
    <event_mention_argument REFID="SAMPLE_ENG_01-E7-7" ROLE="Place"/>
  </event_mention>
</event>
</document>
</source_file>
