import pytest
from hypothesis import given
from hypothesis import strategies as st

from sstc.languages.lemmas import lemma_of


def pairs(text):
    return [entry.split(">") for entry in text.split()]


@pytest.mark.parametrize(
    ("pos", "forms"),
    [
        ("NOUN", "files>file boxes>box copies>copy cookies>cookie children>child leaves>leaf viruses>virus"),
        ("NOUN", "status>status news>news setting>setting address>address menus>menu houses>house"),
        ("VERB", "saved>save opened>open stopped>stop added>add trying>try tried>try leaves>leave left>leave"),
        ("VERB", "enabled>enable creating>create edited>edit installed>install cancelled>cancel need>need"),
        ("AUX", "is>be were>be has>have"),
        ("ADJ", "bigger>big earliest>early better>good left>left other>other advanced>advanced"),
        ("PROPN", "windows>windows"),
        ("", "went>go files>file string>string using>use"),
    ],
)
def test_an_english_word_loses_its_inflection(pos, forms):
    assert [[word, lemma_of(word, pos, "en")] for word, _ in pairs(forms)] == pairs(forms)


@pytest.mark.parametrize("language", ["ms", "id"])
@pytest.mark.parametrize(
    "forms",
    [
        "menulis>tulis memukul>pukul menyimpan>simpan mengirim>kirim mengambil>ambil membaca>baca melihat>lihat",
        "memakan>makan menilai>nilai menyanyi>nyanyi merasa>rasa",  # The nasal is the root's own.
        "ditulis>tulis berjalan>jalan bekerja>kerja terbuka>buka tuliskan>tulis mengikuti>ikut rumahnya>rumah",
        "penulisan>tulis kebersihan>bersih memperbaiki>baik diberikan>beri tetapan>tetap",
        "buku-buku>buku berlari-lari>lari kanak-kanak>kanak-kanak e-mel>e-mel",
        "mengukir>ukir dikukus>kukus menggeledah>geledah",  # No list has these, so the commoner rule holds.
    ],
)
def test_a_malay_word_loses_its_affixes(language, forms):
    assert [[word, lemma_of(word, "", language)] for word, _ in pairs(forms)] == pairs(forms)


@pytest.mark.parametrize("word", ["mereka", "dialog", "menu", "berita", "terima", "makan", "sekolah", "kereta", "dia"])
def test_a_malay_root_that_looks_affixed_stays_whole(word):
    assert lemma_of(word, "", "ms") == word


def test_a_language_without_rules_keeps_its_words():
    assert lemma_of("maisons", "NOUN", "fr") == "maisons"


@given(st.text("abdegikmnprsuy-'", min_size=1, max_size=9), st.sampled_from(["", "NOUN", "VERB", "ADJ"]))
def test_every_word_has_a_lemma(word, pos):
    assert lemma_of(word, pos, "en") and lemma_of(word, pos, "ms")
