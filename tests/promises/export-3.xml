<?xml version="1.0" encoding="UTF-8"?>
<bkb version="1" source-lang="en" target-lang="ms">
  <state format="3" overlay="0">
    <weight feature="words" value="-1.0"/>
    <weight feature="neighbour_bigrams" value="0.5"/>
    <weight feature="origin_preference" value="-0.09"/>
    <profile name="old">{"format": 3, "source_lang": "en", "target_lang": "ms", "weights": {"origin_preference": 0.5}, "steering": 3.0, "scores": [], "telling": {}, "pulls": {}}</profile>
  </state>
  <example origin="garden">
    <source text="open the gate"/>
    <target text="buka pagar"/>
  </example>
</bkb>
