import pytest

from sstc.languages.forms import Form
from sstc.languages.malay.inflections import forms_of


@pytest.mark.parametrize(
    "forms",
    [
        "tulis menulis ditulis",
        "pilih memilih dipilih",
        "simpan menyimpan disimpan",
        "kira mengira dikira",
        "buka membuka dibuka",
        "cari mencari dicari",
        "hantar menghantar dihantar",
        "ambil mengambil diambil",
        "lihat melihat dilihat",
        "cas mengecas dicas",
        "gunakan menggunakan digunakan",
        "lindungi melindungi dilindungi",
        "perbaiki memperbaiki diperbaiki",
    ],
)
def test_each_voice_of_a_verb_gives_the_others(forms):
    for word in forms.split():
        assert [forms_of(word)[form][0] for form in (Form.COMMAND, Form.ACTIVE, Form.PASSIVE)] == forms.split()


@pytest.mark.parametrize(
    ("word", "form", "made"),
    [
        ("menggunakan", Form.PROCESS, "penggunaan"),
        ("ditulis", Form.AGENT, "penulis"),
        ("besar", Form.QUALITY, "kebesaran"),
    ],
)
def test_a_word_of_one_class_is_made_from_one_of_another(word, form, made):
    assert forms_of(word)[form][0] == made


@pytest.mark.parametrize(("noun", "verb"), [("fail", "memfailkan"), ("amaran", "mengamarankan")])
def test_a_verb_is_not_guessed_from_a_noun_but_is_known_if_a_text_has_it(noun, verb):
    assert forms_of(noun)[Form.ACTIVE][:2] == ["", verb]


@pytest.mark.parametrize("word", ["yang", "tidak", "berjalan", "terbuka", "pembukaan", "%s", "x"])
def test_some_words_have_no_form_to_guess(word):
    assert not any(own[0] for own in forms_of(word)[1:])


@pytest.mark.parametrize(
    ("word", "form", "candidates"),
    [
        ("warna", Form.HAVING, ["berwarna"]),
        ("racun", Form.HAVING, ["beracun"]),
        ("tulis", Form.HAVING, [""]),
        ("besar", Form.UTMOST, ["", "terbesar"]),
        ("rendah", Form.UTMOST, ["", "terendah"]),
        ("pelajar", Form.PLURAL, ["", "pelajar-pelajar"]),
        ("buku-buku", Form.SINGULAR, ["", "buku"]),
        ("rama-rama", Form.SINGULAR, [""]),
        ("bukunya", Form.CLITIC, ["nya"]),
        ("hanya", Form.CLITIC, [""]),
        ("bertanya", Form.CLITIC, [""]),
    ],
)
def test_a_word_has_only_the_further_forms_that_suit_it(word, form, candidates):
    assert forms_of(word)[form] == candidates
