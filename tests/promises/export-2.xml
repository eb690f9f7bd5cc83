<?xml version="1.0" encoding="UTF-8"?>
<bkb version="1" source-lang="en" target-lang="ms">
  <state overlay="0">
    <weight feature="words" value="2.069999933242798"/>
    <weight feature="echo_pairs" value="1.5099999904632568"/>
    <weight feature="habit" value="2.0"/>
    <profile name="old">{"format": 2, "source_lang": "en", "target_lang": "ms", "weights": {"habit": 0.5, "steering": 3.0}, "scores": [], "telling": {}, "pulls": {}}</profile>
  </state>
  <example origin="garden">
    <source text="open the gate"/>
    <target text="buka pagar"/>
  </example>
</bkb>
