<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="SAMPLE_ENG_20.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="SAMPLE_ENG_20">
<entity ID="SAMPLE_ENG_20-E1" TYPE="GPE" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_20-E1-1" TYPE="NAM">
    <extent><charseq START="49" END="54">Dunmar</charseq></extent>
    <head><charseq START="49" END="54">Dunmar</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_20-E2" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_20-E2-2" TYPE="NAM">
    <extent><charseq START="100" END="109">Ede
Lorrin</charseq></extent>
    <head><charseq START="100" END="109">Ede
Lorrin</charseq></head>
  </entity_mention>
  <entity_mention ID="SAMPLE_ENG_20-E2-3" TYPE="NOM">
    <extent><charseq START="122" END="129">engineer</charseq></extent>
    <head><charseq START="122" END="129">engineer</charseq></head>
  </entity_mention>
</entity>
<entity ID="SAMPLE_ENG_20-E3" TYPE="PER" CLASS="SPC">
  <entity_mention ID="SAMPLE_ENG_20-E3-4" TYPE="NOM">
    <extent><charseq START="190" END="197">visitors</charseq></extent>
    <head><charseq START="190" END="197">visitors</charseq></head>
  </entity_mention>
</entity>
</document>
</source_file>
