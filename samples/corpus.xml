<?xml version="1.0" encoding="UTF-8"?>
<!-- Twelve English–Malay S-SSTCs, model-written and model-labelled. They show the format and share words, so that
     their parts recombine. docs/xml.md describes the format. -->
<bkb version="1" source-lang="en" target-lang="ms">

  <!-- Links cross, since a Malay noun phrase runs head first. The full stop is a word, so <w> lists the words. -->
  <example id="red-door">
    <source text="Siti opens the red door.">
      <w>Siti</w><w>opens</w><w>the</w><w>red</w><w>door</w><w>.</w>
      <node label="open" pos="VERB" snode="1_2" stree="0_6">
        <node label="Siti" pos="PROPN" snode="0_1" stree="0_1"/>
        <node label="door" pos="NOUN" snode="4_5" stree="2_5">
          <node label="the" pos="DET" snode="2_3" stree="2_3"/>
          <node label="red" pos="ADJ" snode="3_4" stree="3_4"/>
        </node>
        <node label="." pos="PUNCT" snode="5_6" stree="5_6"/>
      </node>
    </source>
    <target text="Siti membuka pintu merah itu.">
      <w>Siti</w><w>membuka</w><w>pintu</w><w>merah</w><w>itu</w><w>.</w>
      <node label="buka" pos="VERB" snode="1_2" stree="0_6">
        <node label="Siti" pos="PROPN" snode="0_1" stree="0_1"/>
        <node label="pintu" pos="NOUN" snode="2_3" stree="2_5">
          <node label="merah" pos="ADJ" snode="3_4" stree="3_4"/>
          <node label="itu" pos="DET" snode="4_5" stree="4_5"/>
        </node>
        <node label="." pos="PUNCT" snode="5_6" stree="5_6"/>
      </node>
    </target>
    <snode source="0_1" target="0_1"/>
    <snode source="1_2" target="1_2"/>
    <snode source="2_3" target="4_5"/>
    <snode source="3_4" target="3_4"/>
    <snode source="4_5" target="2_3"/>
    <snode source="5_6" target="5_6"/>
    <stree source="0_6" target="0_6"/>
    <stree source="0_1" target="0_1"/>
    <stree source="2_5" target="2_5"/>
    <stree source="2_3" target="4_5"/>
    <stree source="3_4" target="3_4"/>
    <stree source="5_6" target="5_6"/>
  </example>

  <!-- The last STREE pair names an incomplete subtree: the clause less its subject and its full stop. -->
  <example id="small-window">
    <source text="Ali closes the small window.">
      <w>Ali</w><w>closes</w><w>the</w><w>small</w><w>window</w><w>.</w>
      <node label="close" pos="VERB" snode="1_2" stree="0_6">
        <node label="Ali" pos="PROPN" snode="0_1" stree="0_1"/>
        <node label="window" pos="NOUN" snode="4_5" stree="2_5">
          <node label="the" pos="DET" snode="2_3" stree="2_3"/>
          <node label="small" pos="ADJ" snode="3_4" stree="3_4"/>
        </node>
        <node label="." pos="PUNCT" snode="5_6" stree="5_6"/>
      </node>
    </source>
    <target text="Ali menutup tingkap kecil itu.">
      <w>Ali</w><w>menutup</w><w>tingkap</w><w>kecil</w><w>itu</w><w>.</w>
      <node label="tutup" pos="VERB" snode="1_2" stree="0_6">
        <node label="Ali" pos="PROPN" snode="0_1" stree="0_1"/>
        <node label="tingkap" pos="NOUN" snode="2_3" stree="2_5">
          <node label="kecil" pos="ADJ" snode="3_4" stree="3_4"/>
          <node label="itu" pos="DET" snode="4_5" stree="4_5"/>
        </node>
        <node label="." pos="PUNCT" snode="5_6" stree="5_6"/>
      </node>
    </target>
    <snode source="0_1" target="0_1"/>
    <snode source="1_2" target="1_2"/>
    <snode source="2_3" target="4_5"/>
    <snode source="3_4" target="3_4"/>
    <snode source="4_5" target="2_3"/>
    <snode source="5_6" target="5_6"/>
    <stree source="0_6" target="0_6"/>
    <stree source="0_1" target="0_1"/>
    <stree source="2_5" target="2_5"/>
    <stree source="2_3" target="4_5"/>
    <stree source="3_4" target="3_4"/>
    <stree source="5_6" target="5_6"/>
    <stree source="1_5" target="1_5"/>
  </example>

  <!-- A discontinuous SNODE: "turns … off". -->
  <example id="lamp-off">
    <source text="Ali turns the old lamp off.">
      <w>Ali</w><w>turns</w><w>the</w><w>old</w><w>lamp</w><w>off</w><w>.</w>
      <node label="turn_off" pos="VERB" snode="1_2+5_6" stree="0_7">
        <node label="Ali" pos="PROPN" snode="0_1" stree="0_1"/>
        <node label="lamp" pos="NOUN" snode="4_5" stree="2_5">
          <node label="the" pos="DET" snode="2_3" stree="2_3"/>
          <node label="old" pos="ADJ" snode="3_4" stree="3_4"/>
        </node>
        <node label="." pos="PUNCT" snode="6_7" stree="6_7"/>
      </node>
    </source>
    <target text="Ali memadamkan lampu lama itu.">
      <w>Ali</w><w>memadamkan</w><w>lampu</w><w>lama</w><w>itu</w><w>.</w>
      <node label="padam" pos="VERB" snode="1_2" stree="0_6">
        <node label="Ali" pos="PROPN" snode="0_1" stree="0_1"/>
        <node label="lampu" pos="NOUN" snode="2_3" stree="2_5">
          <node label="lama" pos="ADJ" snode="3_4" stree="3_4"/>
          <node label="itu" pos="DET" snode="4_5" stree="4_5"/>
        </node>
        <node label="." pos="PUNCT" snode="5_6" stree="5_6"/>
      </node>
    </target>
    <snode source="0_1" target="0_1"/>
    <snode source="1_2+5_6" target="1_2"/>
    <snode source="2_3" target="4_5"/>
    <snode source="3_4" target="3_4"/>
    <snode source="4_5" target="2_3"/>
    <snode source="6_7" target="5_6"/>
    <stree source="0_7" target="0_6"/>
    <stree source="0_1" target="0_1"/>
    <stree source="2_5" target="2_5"/>
    <stree source="2_3" target="4_5"/>
    <stree source="3_4" target="3_4"/>
    <stree source="6_7" target="5_6"/>
  </example>

  <!-- Another split verb, and a possessive that moves behind its noun. -->
  <example id="book-back">
    <source text="Siti gives my book back.">
      <w>Siti</w><w>gives</w><w>my</w><w>book</w><w>back</w><w>.</w>
      <node label="give_back" pos="VERB" snode="1_2+4_5" stree="0_6">
        <node label="Siti" pos="PROPN" snode="0_1" stree="0_1"/>
        <node label="book" pos="NOUN" snode="3_4" stree="2_4">
          <node label="my" pos="PRON" snode="2_3" stree="2_3"/>
        </node>
        <node label="." pos="PUNCT" snode="5_6" stree="5_6"/>
      </node>
    </source>
    <target text="Siti memulangkan buku saya.">
      <w>Siti</w><w>memulangkan</w><w>buku</w><w>saya</w><w>.</w>
      <node label="pulang" pos="VERB" snode="1_2" stree="0_5">
        <node label="Siti" pos="PROPN" snode="0_1" stree="0_1"/>
        <node label="buku" pos="NOUN" snode="2_3" stree="2_4">
          <node label="saya" pos="PRON" snode="3_4" stree="3_4"/>
        </node>
        <node label="." pos="PUNCT" snode="4_5" stree="4_5"/>
      </node>
    </target>
    <snode source="0_1" target="0_1"/>
    <snode source="1_2+4_5" target="1_2"/>
    <snode source="2_3" target="3_4"/>
    <snode source="3_4" target="2_3"/>
    <snode source="5_6" target="4_5"/>
    <stree source="0_6" target="0_5"/>
    <stree source="0_1" target="0_1"/>
    <stree source="2_4" target="2_4"/>
    <stree source="2_3" target="3_4"/>
    <stree source="5_6" target="4_5"/>
  </example>

  <!-- A discontinuous STREE: "not" dominates a clause that lies on both sides of it. "does" is a word with no node. -->
  <example id="no-car">
    <source text="Ali does not like the red car.">
      <w>Ali</w><w>does</w><w>not</w><w>like</w><w>the</w><w>red</w><w>car</w><w>.</w>
      <node label="not" pos="PART" snode="2_3" stree="0_8">
        <node label="like" pos="VERB" snode="3_4" stree="0_2+3_7">
          <node label="Ali" pos="PROPN" snode="0_1" stree="0_1"/>
          <node label="car" pos="NOUN" snode="6_7" stree="4_7">
            <node label="the" pos="DET" snode="4_5" stree="4_5"/>
            <node label="red" pos="ADJ" snode="5_6" stree="5_6"/>
          </node>
        </node>
        <node label="." pos="PUNCT" snode="7_8" stree="7_8"/>
      </node>
    </source>
    <target text="Ali tidak suka kereta merah itu.">
      <w>Ali</w><w>tidak</w><w>suka</w><w>kereta</w><w>merah</w><w>itu</w><w>.</w>
      <node label="tidak" pos="PART" snode="1_2" stree="0_7">
        <node label="suka" pos="VERB" snode="2_3" stree="0_1+2_6">
          <node label="Ali" pos="PROPN" snode="0_1" stree="0_1"/>
          <node label="kereta" pos="NOUN" snode="3_4" stree="3_6">
            <node label="merah" pos="ADJ" snode="4_5" stree="4_5"/>
            <node label="itu" pos="DET" snode="5_6" stree="5_6"/>
          </node>
        </node>
        <node label="." pos="PUNCT" snode="6_7" stree="6_7"/>
      </node>
    </target>
    <snode source="0_1" target="0_1"/>
    <snode source="2_3" target="1_2"/>
    <snode source="3_4" target="2_3"/>
    <snode source="4_5" target="5_6"/>
    <snode source="5_6" target="4_5"/>
    <snode source="6_7" target="3_4"/>
    <snode source="7_8" target="6_7"/>
    <stree source="0_8" target="0_7"/>
    <stree source="0_2+3_7" target="0_1+2_6"/>
    <stree source="0_1" target="0_1"/>
    <stree source="4_7" target="3_6"/>
    <stree source="4_5" target="5_6"/>
    <stree source="5_6" target="4_5"/>
    <stree source="7_8" target="6_7"/>
  </example>

  <!-- A node with no word: Malay needs no verb here. "is" is in a SNODE pair with an empty side. -->
  <example id="clean-car">
    <source text="My new car is clean.">
      <w>My</w><w>new</w><w>car</w><w>is</w><w>clean</w><w>.</w>
      <node label="be" pos="AUX" snode="3_4" stree="0_6">
        <node label="car" pos="NOUN" snode="2_3" stree="0_3">
          <node label="my" pos="PRON" snode="0_1" stree="0_1"/>
          <node label="new" pos="ADJ" snode="1_2" stree="1_2"/>
        </node>
        <node label="clean" pos="ADJ" snode="4_5" stree="4_5"/>
        <node label="." pos="PUNCT" snode="5_6" stree="5_6"/>
      </node>
    </source>
    <target text="Kereta baharu saya bersih.">
      <w>Kereta</w><w>baharu</w><w>saya</w><w>bersih</w><w>.</w>
      <node label="COPULA" pos="AUX" stree="0_5">
        <node label="kereta" pos="NOUN" snode="0_1" stree="0_3">
          <node label="baharu" pos="ADJ" snode="1_2" stree="1_2"/>
          <node label="saya" pos="PRON" snode="2_3" stree="2_3"/>
        </node>
        <node label="bersih" pos="ADJ" snode="3_4" stree="3_4"/>
        <node label="." pos="PUNCT" snode="4_5" stree="4_5"/>
      </node>
    </target>
    <snode source="0_1" target="2_3"/>
    <snode source="1_2" target="1_2"/>
    <snode source="2_3" target="0_1"/>
    <snode source="3_4" target=""/>
    <snode source="4_5" target="3_4"/>
    <snode source="5_6" target="4_5"/>
    <stree source="0_6" target="0_5"/>
    <stree source="0_3" target="0_3"/>
    <stree source="0_1" target="2_3"/>
    <stree source="1_2" target="1_2"/>
    <stree source="4_5" target="3_4"/>
    <stree source="5_6" target="4_5"/>
  </example>

  <!-- Inversion of dominance: "drives" dominates "to", but "pergi ke" (goes to) dominates "memandu" (driving). -->
  <example id="to-market">
    <source text="Siti drives to the market.">
      <w>Siti</w><w>drives</w><w>to</w><w>the</w><w>market</w><w>.</w>
      <node label="drive" pos="VERB" snode="1_2" stree="0_6">
        <node label="Siti" pos="PROPN" snode="0_1" stree="0_1"/>
        <node label="to" pos="ADP" snode="2_3" stree="2_5">
          <node label="market" pos="NOUN" snode="4_5" stree="3_5">
            <node label="the" pos="DET" snode="3_4" stree="3_4"/>
          </node>
        </node>
        <node label="." pos="PUNCT" snode="5_6" stree="5_6"/>
      </node>
    </source>
    <target text="Siti pergi ke pasar dengan memandu.">
      <w>Siti</w><w>pergi</w><w>ke</w><w>pasar</w><w>dengan</w><w>memandu</w><w>.</w>
      <node label="pergi_ke" pos="VERB" snode="1_3" stree="0_7">
        <node label="Siti" pos="PROPN" snode="0_1" stree="0_1"/>
        <node label="pasar" pos="NOUN" snode="3_4" stree="3_4"/>
        <node label="dengan_memandu" pos="VERB" snode="4_6" stree="4_6"/>
        <node label="." pos="PUNCT" snode="6_7" stree="6_7"/>
      </node>
    </target>
    <snode source="0_1" target="0_1"/>
    <snode source="1_2" target="4_6"/>
    <snode source="2_3" target="1_3"/>
    <snode source="3_4" target=""/>
    <snode source="4_5" target="3_4"/>
    <snode source="5_6" target="6_7"/>
    <stree source="0_6" target="0_7"/>
    <stree source="0_1" target="0_1"/>
    <stree source="3_5" target="3_4"/>
    <stree source="5_6" target="6_7"/>
  </example>

  <!-- A node with no word on the source side: the elided verb, which the Malay repeats. -->
  <example id="tea-coffee">
    <source text="Ali drinks tea and Siti coffee.">
      <w>Ali</w><w>drinks</w><w>tea</w><w>and</w><w>Siti</w><w>coffee</w><w>.</w>
      <node label="and" pos="CCONJ" snode="3_4" stree="0_7">
        <node label="drink" pos="VERB" snode="1_2" stree="0_3">
          <node label="Ali" pos="PROPN" snode="0_1" stree="0_1"/>
          <node label="tea" pos="NOUN" snode="2_3" stree="2_3"/>
        </node>
        <node label="drink" pos="VERB" stree="4_6">
          <node label="Siti" pos="PROPN" snode="4_5" stree="4_5"/>
          <node label="coffee" pos="NOUN" snode="5_6" stree="5_6"/>
        </node>
        <node label="." pos="PUNCT" snode="6_7" stree="6_7"/>
      </node>
    </source>
    <target text="Ali minum teh dan Siti minum kopi.">
      <w>Ali</w><w>minum</w><w>teh</w><w>dan</w><w>Siti</w><w>minum</w><w>kopi</w><w>.</w>
      <node label="dan" pos="CCONJ" snode="3_4" stree="0_8">
        <node label="minum" pos="VERB" snode="1_2" stree="0_3">
          <node label="Ali" pos="PROPN" snode="0_1" stree="0_1"/>
          <node label="teh" pos="NOUN" snode="2_3" stree="2_3"/>
        </node>
        <node label="minum" pos="VERB" snode="5_6" stree="4_7">
          <node label="Siti" pos="PROPN" snode="4_5" stree="4_5"/>
          <node label="kopi" pos="NOUN" snode="6_7" stree="6_7"/>
        </node>
        <node label="." pos="PUNCT" snode="7_8" stree="7_8"/>
      </node>
    </target>
    <snode source="0_1" target="0_1"/>
    <snode source="1_2" target="1_2"/>
    <snode source="2_3" target="2_3"/>
    <snode source="3_4" target="3_4"/>
    <snode source="4_5" target="4_5"/>
    <snode source="" target="5_6"/>
    <snode source="5_6" target="6_7"/>
    <snode source="6_7" target="7_8"/>
    <stree source="0_7" target="0_8"/>
    <stree source="0_3" target="0_3"/>
    <stree source="0_1" target="0_1"/>
    <stree source="2_3" target="2_3"/>
    <stree source="4_6" target="4_7"/>
    <stree source="4_5" target="4_5"/>
    <stree source="5_6" target="6_7"/>
    <stree source="6_7" target="7_8"/>
  </example>

  <!-- One SNODE pair joins two nodes to two nodes: a "living room" is a "ruang tamu" (guest space) only as a whole. -->
  <example id="living-room">
    <source text="Ali cleans the living room.">
      <w>Ali</w><w>cleans</w><w>the</w><w>living</w><w>room</w><w>.</w>
      <node label="clean" pos="VERB" snode="1_2" stree="0_6">
        <node label="Ali" pos="PROPN" snode="0_1" stree="0_1"/>
        <node label="room" pos="NOUN" snode="4_5" stree="2_5">
          <node label="the" pos="DET" snode="2_3" stree="2_3"/>
          <node label="living" pos="NOUN" snode="3_4" stree="3_4"/>
        </node>
        <node label="." pos="PUNCT" snode="5_6" stree="5_6"/>
      </node>
    </source>
    <target text="Ali membersihkan ruang tamu itu.">
      <w>Ali</w><w>membersihkan</w><w>ruang</w><w>tamu</w><w>itu</w><w>.</w>
      <node label="bersih" pos="VERB" snode="1_2" stree="0_6">
        <node label="Ali" pos="PROPN" snode="0_1" stree="0_1"/>
        <node label="ruang" pos="NOUN" snode="2_3" stree="2_5">
          <node label="tamu" pos="NOUN" snode="3_4" stree="3_4"/>
          <node label="itu" pos="DET" snode="4_5" stree="4_5"/>
        </node>
        <node label="." pos="PUNCT" snode="5_6" stree="5_6"/>
      </node>
    </target>
    <snode source="0_1" target="0_1"/>
    <snode source="1_2" target="1_2"/>
    <snode source="2_3" target="4_5"/>
    <snode source="3_5" target="2_4"/>
    <snode source="5_6" target="5_6"/>
    <stree source="0_6" target="0_6"/>
    <stree source="0_1" target="0_1"/>
    <stree source="2_5" target="2_5"/>
    <stree source="2_3" target="4_5"/>
    <stree source="5_6" target="5_6"/>
  </example>

  <!-- A reduplicated plural is one word. -->
  <example id="old-books">
    <source text="Siti reads the old books in my car.">
      <w>Siti</w><w>reads</w><w>the</w><w>old</w><w>books</w><w>in</w><w>my</w><w>car</w><w>.</w>
      <node label="read" pos="VERB" snode="1_2" stree="0_9">
        <node label="Siti" pos="PROPN" snode="0_1" stree="0_1"/>
        <node label="book" pos="NOUN" snode="4_5" stree="2_5">
          <node label="the" pos="DET" snode="2_3" stree="2_3"/>
          <node label="old" pos="ADJ" snode="3_4" stree="3_4"/>
        </node>
        <node label="in" pos="ADP" snode="5_6" stree="5_8">
          <node label="car" pos="NOUN" snode="7_8" stree="6_8">
            <node label="my" pos="PRON" snode="6_7" stree="6_7"/>
          </node>
        </node>
        <node label="." pos="PUNCT" snode="8_9" stree="8_9"/>
      </node>
    </source>
    <target text="Siti membaca buku-buku lama itu di dalam kereta saya.">
      <w>Siti</w><w>membaca</w><w>buku-buku</w><w>lama</w><w>itu</w><w>di</w><w>dalam</w><w>kereta</w><w>saya</w><w>.</w>
      <node label="baca" pos="VERB" snode="1_2" stree="0_10">
        <node label="Siti" pos="PROPN" snode="0_1" stree="0_1"/>
        <node label="buku" pos="NOUN" snode="2_3" stree="2_5">
          <node label="lama" pos="ADJ" snode="3_4" stree="3_4"/>
          <node label="itu" pos="DET" snode="4_5" stree="4_5"/>
        </node>
        <node label="di_dalam" pos="ADP" snode="5_7" stree="5_9">
          <node label="kereta" pos="NOUN" snode="7_8" stree="7_9">
            <node label="saya" pos="PRON" snode="8_9" stree="8_9"/>
          </node>
        </node>
        <node label="." pos="PUNCT" snode="9_10" stree="9_10"/>
      </node>
    </target>
    <snode source="0_1" target="0_1"/>
    <snode source="1_2" target="1_2"/>
    <snode source="2_3" target="4_5"/>
    <snode source="3_4" target="3_4"/>
    <snode source="4_5" target="2_3"/>
    <snode source="5_6" target="5_7"/>
    <snode source="6_7" target="8_9"/>
    <snode source="7_8" target="7_8"/>
    <snode source="8_9" target="9_10"/>
    <stree source="0_9" target="0_10"/>
    <stree source="0_1" target="0_1"/>
    <stree source="2_5" target="2_5"/>
    <stree source="2_3" target="4_5"/>
    <stree source="3_4" target="3_4"/>
    <stree source="5_8" target="5_9"/>
    <stree source="6_8" target="7_9"/>
    <stree source="6_7" target="8_9"/>
    <stree source="8_9" target="9_10"/>
  </example>

  <!-- One word links to two, and the head "is" links to nothing. -->
  <example id="where-key">
    <source text="Where is my small key?">
      <w>Where</w><w>is</w><w>my</w><w>small</w><w>key</w><w>?</w>
      <node label="be" pos="AUX" snode="1_2" stree="0_6">
        <node label="where" pos="ADV" snode="0_1" stree="0_1"/>
        <node label="key" pos="NOUN" snode="4_5" stree="2_5">
          <node label="my" pos="PRON" snode="2_3" stree="2_3"/>
          <node label="small" pos="ADJ" snode="3_4" stree="3_4"/>
        </node>
        <node label="?" pos="PUNCT" snode="5_6" stree="5_6"/>
      </node>
    </source>
    <target text="Di manakah kunci kecil saya?">
      <w>Di</w><w>manakah</w><w>kunci</w><w>kecil</w><w>saya</w><w>?</w>
      <node label="di_mana" pos="ADV" snode="0_2" stree="0_6">
        <node label="kunci" pos="NOUN" snode="2_3" stree="2_5">
          <node label="kecil" pos="ADJ" snode="3_4" stree="3_4"/>
          <node label="saya" pos="PRON" snode="4_5" stree="4_5"/>
        </node>
        <node label="?" pos="PUNCT" snode="5_6" stree="5_6"/>
      </node>
    </target>
    <snode source="0_1" target="0_2"/>
    <snode source="1_2" target=""/>
    <snode source="2_3" target="4_5"/>
    <snode source="3_4" target="3_4"/>
    <snode source="4_5" target="2_3"/>
    <snode source="5_6" target="5_6"/>
    <stree source="0_6" target="0_6"/>
    <stree source="2_5" target="2_5"/>
    <stree source="2_3" target="4_5"/>
    <stree source="3_4" target="3_4"/>
    <stree source="5_6" target="5_6"/>
  </example>

  <!-- Whitespace separates these words, so no <w> is needed. The context tells a menu item from other uses. -->
  <example id="menu-window" context="menu">
    <source text="Close the new window">
      <node label="close" pos="VERB" snode="0_1" stree="0_4">
        <node label="window" pos="NOUN" snode="3_4" stree="1_4">
          <node label="the" pos="DET" snode="1_2" stree="1_2"/>
          <node label="new" pos="ADJ" snode="2_3" stree="2_3"/>
        </node>
      </node>
    </source>
    <target text="Tutup tetingkap baharu itu">
      <node label="tutup" pos="VERB" snode="0_1" stree="0_4">
        <node label="tetingkap" pos="NOUN" snode="1_2" stree="1_4">
          <node label="baharu" pos="ADJ" snode="2_3" stree="2_3"/>
          <node label="itu" pos="DET" snode="3_4" stree="3_4"/>
        </node>
      </node>
    </target>
    <snode source="0_1" target="0_1"/>
    <snode source="1_2" target="3_4"/>
    <snode source="2_3" target="2_3"/>
    <snode source="3_4" target="1_2"/>
    <stree source="0_4" target="0_4"/>
    <stree source="1_4" target="1_4"/>
    <stree source="1_2" target="3_4"/>
    <stree source="2_3" target="2_3"/>
  </example>
</bkb>
