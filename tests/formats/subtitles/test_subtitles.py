import pytest

from sstc.errors import InputError


def srt(*texts, pause=0):
    starts = ((number, (number - 1) * (2 + pause), text) for number, text in enumerate(texts, 1))
    return "".join(f"{n}\n00:00:{at:02},000 --> 00:00:{at + 2:02},000\n{text}\n\n" for n, at, text in starts)


def asked(translator):
    return [text for text, _ in translator.asked]


def test_only_the_speech_of_webvtt_changes(fill, translator):
    before = (
        "\ufeffWEBVTT - film\r\nLanguage: en\r\n\r\nSTYLE\r\n::cue { color: red }\r\n\r\nNOTE a scene\r\n\r\nintro\r\n"
        "00:01.000 --> 00:04.000 align:start line:0\r\n<v Anna>salt &amp; <c.red>pepper</c>\r\nfor us, please.\r\n"
    )
    translator.known["salt & <1>pepper</1> for us, please."] = "garam & <1>lada</1>, untuk kami."
    after = before.replace("salt", "garam").replace("pepper</c>", "lada</c>,").replace("for us, please", "untuk kami")
    assert fill("a.vtt", before) == after.replace("Language: en", "Language: ms")


def test_a_sentence_is_translated_whole_and_spread_over_its_cues(fill, translator):
    translator.known["We walked to the old market before the rain came."] = (
        "Kami berjalan ke pasar lama itu sebelum hujan turun."
    )
    output = fill("a.srt", srt("Go. We walked to the old", "<i>market before the rain came.</i>"))
    assert output == srt("GO. Kami berjalan ke pasar lama itu", "<i>sebelum hujan turun.</i>")


@pytest.mark.parametrize(
    ("cues", "sentences"),
    [
        (["I went to", "Paris.", "Yes."], ["I went to Paris.", "Yes."]),
        (["I went...", "...to town."], ["I went to town."]),
        (["I went...\n...to town."], ["I went to town."]),
        (["So do I.", "Tom left."], ["So do I.", "Tom left."]),
        (["Wait...", "What?"], ["Wait...", "What?"]),
        (["Chapter one", "It was dark."], ["Chapter one", "It was dark."]),
        (["Chapter one\nIt was dark."], ["Chapter one", "It was dark."]),
        (["I met\nMr. Lim and", "President Tan."], ["I met Mr. Lim and President Tan."]),
        (["LONDON, 1942", "Tom left."], ["LONDON, 1942", "Tom left."]),
        (["It was late", "NO ENTRY", "Go."], ["It was late", "NO ENTRY", "Go."]),
        (["Run!", "Run!", "Now."], ["Run!", "Run!", "Now."]),
        (["[door slams]", "and so."], ["[door slams]", "and so."]),
        (["♪ la la ♪", "♪ di da ♪"], ["la la", "di da"]),
        (["- Who?\n- The man who", "came."], ["Who?", "The man who came."]),
        (["If you", "- no."], ["If you", "no."]),
        (["ANNA: If you", "BEN: no."], ["If you", "no."]),
    ],
)
def test_cues_are_joined_only_where_a_sentence_runs_on(fill, translator, cues, sentences):
    assert fill("a.srt", srt(*cues)) == srt(*cues).upper()
    assert asked(translator) == sentences


def test_a_title_goes_with_its_name(fill):
    assert fill("a.srt", srt("Ask Dr.", "Lim.")) == srt("ASK", "DR. LIM.")


def test_a_long_pause_ends_a_sentence(fill, translator):
    fill("a.srt", srt("if you", "go", pause=10))
    assert asked(translator) == ["if you", "go"]


@pytest.mark.parametrize(
    ("before", "source", "translation", "after"),
    [
        ("{\\an8}<i>- go on</i>\n<i>now.</i>", "go on now.", "ayuh, pergi.", "{\\an8}<i>- ayuh,</i>\n<i>pergi.</i>"),
        ("I saw\n<i>Jaws</i>", "I saw <1>Jaws</1>", "<1>Jaws</1> saya tonton", "<i>Jaws</i> saya\ntonton"),
        ("go on\nnow", "go on now", "pergi", "pergi"),
        (
            "Send it to the office.",
            "Send it to the office.",
            "Sila hantar dokumen itu kepada pejabat pengurusan.",
            "Sila hantar dokumen itu\nkepada pejabat pengurusan.",
        ),
    ],
)
def test_lines_break_between_phrases_and_keep_their_tags(fill, translator, before, source, translation, after):
    translator.known[source] = translation
    assert fill("a.srt", srt(before)) == srt(after)


def test_no_cue_is_left_empty_or_with_half_of_a_pair(fill, translator):
    translator.known |= {"thank you": "trims", "<1>a</1> b c": "<1>x y</1>"}
    assert fill("a.srt", srt("thank", "you")) == srt("trims", "trims")
    assert fill("b.srt", srt("<b>a</b> b", "c")) == srt("<b>x</b>", "<b>y</b>")


def test_the_timestamps_of_karaoke_stay_in_their_cue_and_order(fill):
    before = "WEBVTT\n\n00:01.000 --> 00:04.000\none <00:02.000>two <00:03.000>six\n"
    assert fill("a.vtt", before) == before.upper()


def test_a_careless_srt_is_read_as_players_read_it(fill):
    before = "1\n0:00:01.5 --> 0:00:02.0 X1:5 X2:9\ngo.\n2\n00:00:03,000 --> 00:00:04,000\n\nstop.\n\n\n3\n"
    before += "00:00:05,000 --> 00:00:06,000\n\n4\n00:00:07,000 --> 00:00:08,000\n1984"
    assert fill("a.srt", before) == before.upper()


def test_a_doubtful_sentence_stays_as_it_was(fill):
    assert fill("a.srt", srt("an odd\none", "indeed.", "Go."), min_confidence=0.5) == srt(
        "an odd\none", "indeed.", "GO."
    )


@pytest.mark.parametrize(("content", "problem"), [("go\n", "there is no cue"), ("1\n00:01 --> x\ngo", "a.srt:2: ")])
def test_what_has_no_sound_times_is_refused(fill, content, problem):
    with pytest.raises(InputError, match=problem):
        fill("a.srt", content)


def test_another_colour_is_another_speaker(fill, translator):
    colours = zip(["red", "red", "cyan"], ["If you", "go", "stay."], strict=True)
    fill("a.srt", srt(*(f'<font color="{colour}">{text}</font>' for colour, text in colours)))
    assert asked(translator) == ["If you go", "stay."]


def test_a_line_of_rolling_captions_is_translated_once_and_repeated_so(fill, translator):
    translator.known["open the door and wait"] = "buka pintu itu dan tunggu"
    before = srt("open the door", "open the door", "open the door\nand wait", "and wait")
    assert fill("a.srt", before) == before.replace("open the door", "buka pintu itu").replace("and wait", "dan tunggu")


def test_the_spans_of_timed_words_are_no_part_of_their_sentence(fill, translator):
    head = "WEBVTT\n\n00:01.000 --> 00:04.000\n"
    output = fill("a.vtt", head + "one<00:02.000><c> two</c><00:03.000><c> six</c>\n")
    assert asked(translator) == ["one two six"]
    assert output == head + "ONE <00:02.000><c>TWO </c><00:03.000><c>SIX</c>\n"
