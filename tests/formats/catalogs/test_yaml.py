import pytest
import yaml

from sstc.errors import InputError

RAILS = """\
# A note
---
en:
  base: &base
    plain: go on  # aside
    single: 'it is %{name}'
    double: "one\\ntwo"
  more:
    <<: *base
    literal: |
      first line

      second line
    folded: >-
      a long
      sentence
    days: [~, sun, 'mon']
    steps:
    - open
    - close
  date:
    order: [year, month]
  precision: 3
  strip: false
  link: :base
"""


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_only_texts_and_the_root_key_change(fill, end):
    expected = RAILS.replace("en:\n", "ms:\n").replace("a long\n      sentence", "A LONG SENTENCE")
    for text in ["go on", "it is", "one", "two", "first line", "second line", "sun", "mon'", "open", "close"]:
        expected = expected.replace(text, text.upper())
    assert fill("a.yml", RAILS.replace("\n", end)) == expected.replace("\n", end)


@pytest.mark.parametrize("form", ["k: {}", "k: '{}'", "k: [{}]", "k: |-\n  {}\n", "k: >-\n    {}\nl: 1", "k:\n- {}\n"])
def test_a_translation_is_read_back_as_the_same_text(fill, translator, form):
    texts = ["No", "12", "a: b", "a #b", "'a' \"b\"", "- a", "a, b", "[a]", "null", "é\x85b"]
    translator.known = {"go" + "o" * place: text for place, text in enumerate(texts)}
    catalog = "\n".join(form.format(word).replace("k:", f"{word}:") for word in translator.known)
    found = yaml.safe_load(fill("a.yml", catalog))
    assert [found[word] for word in translator.known] in (texts, [[text] for text in texts])


def test_rails_gets_the_names_of_days_and_months_from_cldr(fill):
    output = fill("a.yml", "date:\n  abbr_day_names: [Sun, Mon]\n  month_names: [~, January]\n")
    assert output == "date:\n  abbr_day_names: [Ahd, Isn]\n  month_names: [~, Januari]\n"


def test_a_root_key_that_would_be_false_is_quoted(fill):
    assert yaml.safe_load(fill("a.yml", "en:\n  a: go\n", "no")) == {"no": {"a": "GO"}}


@pytest.mark.parametrize("form", ["n:\n  one: a file\n  other: files\n", "n: {one: a file, other: files}"])
def test_a_plural_gains_the_forms_that_its_language_needs(fill, form):
    forms = {"one": "A FILE", "few": "FILES", "many": "FILES", "other": "FILES"}
    assert (yaml.safe_load(fill("a.yml", form, "ru")), fill.report.translated) == ({"n": forms}, 1)


def test_the_ids_and_descriptions_of_go_i18n_stay(fill):
    assert fill("a.yml", "- id: go\n  translation: go\n") == "- id: go\n  translation: GO\n"
    assert fill("b.yml", "n:\n  description: go\n  other: go\n") == "n:\n  description: go\n  other: GO\n"


def test_new_messages_take_the_indents_of_the_translation(fill, write):
    write("out-a.yml", "ms:\r\n    menu:\r\n        open: Buka # ok\r\n        quit:\r\n    list: [satu]\r\n    x: y")
    source = "en:\n  menu:\n    open: open\n    # Why\n    help:\n      long: |\n        a b\n    quit: quit\n"
    assert fill("a.yml", source + "  list:\n  - one\n  - two\n").split("\r\n") == [
        "ms:",
        "    menu:",
        "        open: Buka # ok",
        "        # Why",
        "        help:",
        "          long: |",
        "            A B",
        "        quit: QUIT",
        "    list:",
        "    - satu",
        "    - TWO",
        "    x: y",
    ]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("a: b\n c: d", r"a.yml:2: this is not YAML"),
        ("a: *b", "no anchor"),
        ("a: b\n---\nc: d", "2 YAML documents"),
        ("en:\n  a: b\nde:\n  a: c", "holds en, de"),
        ("de:\n  a: b", "from de"),
        ("[" * 200 + "]" * 200, "nested over"),
    ],
)
def test_what_is_no_catalog_is_refused(fill, content, problem):
    with pytest.raises(InputError, match=problem):
        fill("a.yml", content, source_lang="en")


@pytest.mark.parametrize(("one", "drafted"), [("%{count} file", "%{count} FILES"), ("a file", "A FILE")])
def test_a_counted_singular_is_made_from_the_plural_in_a_language_that_has_none(fill, one, drafted):
    output = fill("a.yml", f"n:\n  one: '{one}'\n  other: '%{{count}} files'\n")
    assert yaml.safe_load(output) == {"n": {"one": drafted, "other": "%{count} FILES"}}


def test_yes_and_no_are_words_if_they_are_spelt_as_labels(fill, translator):
    translator.known |= {"No": "Tidak", "On": "Hidup"}
    assert fill("a.yml", "a: No\nb: On\nc: no\nd: True\n") == "a: Tidak\nb: Hidup\nc: no\nd: True\n"
