import pytest

from sstc import Example, InputError, Kind, Translator
from sstc.tools.qa import Checker


@pytest.fixture(scope="module")
def checker(starter):
    return Checker(starter)


def checks(checker, *segments):
    return [(finding.index, finding.check) for finding in checker.findings(segments)]


@pytest.mark.parametrize(
    ("source", "target", "check"),
    [
        ("Wait for 30 minutes.", "Tunggu selama 3 minit.", "number"),
        ("Take two tablets.", "Ambil tiga biji pil.", "number"),
        ("We open on Monday.", "Kami buka pada hari Selasa.", "number"),
        ("The score was 6-6.", "Skornya 6-0.", "number"),
        ("Take 5 mg a day.", "Ambil 5 g sehari.", "number"),
        ("Keep it at -5 °C.", "Simpan pada 5 °C.", "number"),
        ("See https://example.com/help.", "Lihat https://example.com/bantuan.", "address"),
        ("Write to help@example.com now.", "Tulis kepada kami sekarang.", "address"),
        ("Open {0} as {0}.", "Buka {0} sebagai.", "placeholder"),
        ("Model X2 replaces 2 pumps.", "Model X3 menggantikan 2 pam.", "number"),
        ("Delete %s from %d folders?", "Padam %s daripada folder?", "placeholder"),
        ("Open <code>a.txt</code> now.", "Buka <code>a.txt sekarang.", "tag"),
        ("Open it.<br>Then save it.", "Bukanya. Kemudian simpannya.", "tag"),
        ("Do not open the door.", "Buka pintu itu.", "negation"),
        ("The invalid file cannot be opened.", "Fail tidak sah itu dapat dibuka.", "negation"),
        ("It does not work without water.", "Ia berfungsi tanpa air.", "negation"),
        ("Drink tea without sugar.", "Minum teh dengan gula.", "negation"),
        ("Unknown error", "Ralat diketahui", "negation"),
        ("My brother bought a new car last week.", "Cuaca hari ini sangat panas dan kering.", "omission"),
        ("The password is invalid.", "Kata laluan itu sah.", "negation"),
        ("You can open the file.", "Anda tidak boleh membuka fail itu.", "negation"),
        ("Turn off the light.", "Hidupkan lampu itu.", "meaning"),
        ("Wash your hands before eating.", "Basuh tangan anda selepas makan.", "meaning"),
        ("Open the window, and then save the new picture in the folder.", "Buka tetingkap itu.", "omission"),
        (
            "Open the window.",
            "Buka tetingkap itu, kemudian simpan gambar baharu itu dalam folder anda sendiri.",
            "addition",
        ),
        ("Open the window.", "Open the window.", "untranslated"),
        ("Save it and then close all the windows.", "Simpannya and then close all the windows.", "untranslated"),
        ("Open the window.", " ", "untranslated"),
    ],
)
def test_an_error_gets_one_finding_of_its_kind(checker, source, target, check):
    assert checks(checker, (source, target)) == [(0, check)]


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("Wait for 30 minutes.", "Tunggu selama tiga puluh minit."),
        ("Come at 3:30 PM.", "Datang pada 15:30."),
        ("It is -5 °C.", "Suhunya negatif 5°C."),
        ("Write to help@example.com.", "Tulis kepada help@example.com sahaja."),
        ("You like it, don't you?", "Anda suka, kan?"),
        ("Copy %s to %s.", "Ke %2$s, salin %1$s."),
        ("Type <name> here.", "Taip <nama> di sini."),
        ("Could not open the file.", "Gagal membuka fail itu."),
        ("The password is invalid.", "Kata laluan itu tidak sah."),
        ("The password is incorrect.", "Kata laluan itu salah."),
        ("Unable to save the file.", "Tidak dapat menyimpan fail itu."),
        ("Firefox", "Firefox"),
        ("%d%%", "%d%%"),
        ('He sang "we all live in the city".', 'Dia menyanyikan "we all live in the city".'),
        ("", ""),
    ],
)
def test_a_sound_translation_gets_none(checker, source, target):
    assert checks(checker, (source, target)) == []


def test_the_rarer_translation_of_a_source_is_flagged_unless_a_context_tells_a_label_apart(checker):
    segments = [("Close", "Dekat"), ("Close", "Tutup"), ("Close", "tutup."), ("Close", "Rapat", "distance")]
    (finding,) = checker.findings(segments)
    assert (finding.index, finding.message) == (0, 'the same source is translated as "Tutup"')


def test_a_term_may_be_inflected_but_not_replaced(bank_of):
    terms = {"patient": "pesakit", "store": "menyimpan", "valve": "injap"}
    checker = Checker(Translator(bank_of(Example(*term, kind=Kind.TERM) for term in terms.items())))
    targets = {
        "The patients": ["Pesakit-pesakit itu", "Penyakit itu"],
        "Store it.": ["Simpan ia.", "Letak ia."],
        "One valve, one valve": ["Satu injap, satu injapnya", "Satu injap, satu katup"],
    }
    for source, (right, wrong) in targets.items():
        assert (checks(checker, (source, right)), checks(checker, (source, wrong))) == ([], [(0, "term")])


def test_languages_without_lists_get_the_checks_that_need_none(bank_of):
    checker = Checker(Translator(bank_of([("Apri la posta", "Abre el correo")], "it", "es")))
    assert checks(checker, ("Apri 2 file", "Abre 3 archivos"), ("Non aprire", "No abrir")) == [(0, "number")]


def test_a_text_alone_is_refused(checker):
    with pytest.raises(InputError, match="Give two texts"):
        checker.findings(["Open the file"])
