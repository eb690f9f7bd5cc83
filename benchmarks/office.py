"""Office documents: whether formatting lands on the right words, what a long one costs, and if real ones survive."""

import io
import random
import re
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

from lxml import etree

from benchmarks.corpora import Data, Pair, command_line
from benchmarks.measures import cost_of, show_machine, show_table
from benchmarks.office_files import show_real_files
from bkb.formats.documents import translate_file
from bkb.formats.files import File
from bkb.formats.job import Given
from bkb.formats.segments import filled, segments_of
from sstc import Translator
from sstc.text.sentences import sentence_spans
from sstc.text.tags import Tag
from sstc.text.tokens import Sort, sentence_of, tokenise
from tests.formats.office.files import NAMESPACES, docx, unzipped

BANK = 25_000  # The later lines of the training set are new to it.
PAGES, SENTENCES_A_PARAGRAPH = 300, 4

_TAGGED = re.compile(r"([^<>]*)<(b|i|u|a|em|strong)\b[^<>]*>([^<>]*\w[^<>]*)</\2>([^<>]*)")
_WORD = re.compile(r"\w+(?:-\w+)*")


class Spanned(NamedTuple):
    before: str
    span: str
    after: str

    @property
    def text(self) -> str:
        return "".join(self)


def run(text: str, properties: str = "") -> str:
    return f'<w:r w:rsidR="00A1"><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def in_bold(sentences: Sequence[Spanned]) -> bytes:
    return docx("".join(f"<w:p>{run(s.before)}{run(s.span, '<w:b/>')}{run(s.after)}</w:p>" for s in sentences))


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def bold_words(content: bytes) -> Iterator[tuple[list[str], list[str]]]:
    """For each paragraph, all its words and those in bold."""
    for paragraph in etree.fromstring(unzipped(content)["word/document.xml"]).iter("{*}p"):
        bold = paragraph.xpath("w:r[w:rPr/w:b]/w:t/text()", namespaces=NAMESPACES)
        yield words_of("".join(paragraph.itertext())), words_of(" ".join(bold))


def translated(translator: Translator, name: str, content: bytes) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, name)).write_bytes(content)
        translate_file(path, output := io.BytesIO(), translator.translate, translator.target_lang, source_lang="en")
    return output.getvalue()


def verdicts(content: bytes, right: Sequence[str]) -> list[bool | None]:
    """Whether just the right words are bold. None where the translation does not have those words, once."""
    found = []
    for (words, bold), wanted in zip(bold_words(content), map(words_of, right), strict=True):
        occurrences = sum(words[place : place + len(wanted)] == wanted for place in range(len(words)))
        found.append(bold == wanted if occurrences == 1 else None)
    return found


def tagged_pairs(pairs: Sequence[Pair]) -> list[tuple[Spanned, Spanned]]:
    """Those in which a translator has put one pair of tags around part of the text."""
    matches = ((_TAGGED.fullmatch(source), _TAGGED.fullmatch(target)) for source, target, *_ in pairs)
    spanned = [
        (Spanned(*ours.group(1, 3, 4)), Spanned(*theirs.group(1, 3, 4))) for ours, theirs in matches if ours and theirs
    ]
    return list({ours.text: (ours, theirs) for ours, theirs in spanned if words_of(ours.before + ours.after)}.values())


def with_random_span(sentence: str, chance: random.Random) -> Spanned:
    """One to four words, of which the first and the last are content words."""
    tokens = tokenise(sentence)
    ends = [place for place, token in enumerate(tokens) if token.sort is Sort.WORD and token.tag >= Tag.NOUN] or [0]
    first, spans = chance.choice(ends), sentence_of(tokens).spans
    start, end = spans[first][0], spans[chance.choice([last for last in ends if first <= last < first + 4])][1]
    return Spanned(sentence[:start], sentence[start:end], sentence[end:])


def as_typed(translator: Translator, pairs: Sequence[tuple[Spanned, Spanned]]) -> bytes:
    """With people's own translations typed in, as in the workbench. Each pair is one sentence."""
    file, languages = File.holding(in_bold([ours for ours, _ in pairs]), "a.docx"), ("en", "ms")
    segments_of(file, languages, (segments := []).append)
    theirs = {ours.text.strip(): target.text.strip() for ours, target in pairs}
    targets = {segment.key: Given(theirs[segment.source]) for segment in segments if segment.source in theirs}
    return filled(file, languages, targets, lambda text: translator.translate(text).links)[0]


def show_spans(data: Data, dev: bool) -> None:
    lines = data.pairs("software.train")
    pairs = tagged_pairs(lines[BANK : 2 * BANK] if dev else lines[2 * BANK :])
    right, software = [theirs.span for _, theirs in pairs], Translator(data.bank(BANK))
    general, chance = Translator(data.general_bank()), random.Random(0)
    prose = [with_random_span(pair[0], chance) for pair in data.pairs("general.dev" if dev else "general.test")]
    alone = [result.text for result in general.translate_many([sentence.span for sentence in prose])]
    single = [(ours, theirs) for ours, theirs in pairs if len(sentence_spans(ours.text)) == 1]
    results = {
        "software, the engine's words": verdicts(translated(software, "a.docx", in_bold([s for s, _ in pairs])), right),
        "general, the engine's words": verdicts(translated(general, "a.docx", in_bold(prose)), alone),
        "software, people's words": verdicts(as_typed(software, single), [theirs.span for _, theirs in single]),
    }
    rows = [
        (name, len(found), judged := len(found) - found.count(None), f"{found.count(True) / judged:.1%}")
        for name, found in results.items()
    ]
    show_table("Bold that lands on just the right words", ["Text", "Spans", "Judged", "Right"], rows)


def long_document(paragraphs: Sequence[str], formatted: float) -> bytes:
    """Each is split into runs at random, as editing in Word does, and a share of them have some words in bold."""
    chance, body = random.Random(0), []
    for text in paragraphs:
        parts = with_random_span(text, chance) if chance.random() < formatted else Spanned(text, "", "")
        cut = chance.randrange(len(parts.before) + 1)
        runs = run(parts.before[:cut]), '<w:proofErr w:type="spellStart"/>', run(parts.before[cut:])
        body.append(f"<w:p>{''.join(runs)}{(run(parts.span, '<w:b/>') + run(parts.after)) * bool(parts.span)}</w:p>")
    return docx("".join(body))


def show_costs(data: Data) -> None:
    """The lesser of two runs each, in turn."""
    sentences = [pair[0] for name in ("train", "dev", "test") for pair in data.pairs(f"general.{name}")]
    step = SENTENCES_A_PARAGRAPH
    paragraphs = [" ".join(sentences[start : start + step]) for start in range(0, len(sentences), step)]
    files = {
        "plain.txt": "\n".join(paragraphs).encode(),
        "a third formatted.docx": long_document(paragraphs, 1 / 3),
        "all formatted.docx": long_document(paragraphs, 1),
    }
    costs = {name: [] for name in files}
    with tempfile.TemporaryDirectory() as folder:
        for name in 2 * list(files):
            (path := Path(folder, name)).write_bytes(files[name])
            output = Path(folder, f"ms {name}")
            costs[name].append(cost_of("translate", "--bank", data.bank(100_000), "-i", path, "-o", output, "--force"))
    least = {name: [min(each) for each in zip(*runs, strict=True)] for name, runs in costs.items()}
    plain = least["plain.txt"]
    rows = [
        (name, f"{wall:.1f}", f"{wall / plain[0]:.2f}", f"{cpu:.1f}", f"{cpu / plain[1]:.2f}", f"{megabytes:.0f}")
        for name, (wall, cpu, megabytes) in least.items()
    ]
    words = sum(len(sentence.split()) for sentence in sentences)
    show_table(f"{words:,} words, or {PAGES} pages", ["File", "Seconds", "Times", "CPU-s", "Times", "MB"], rows)


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--only", choices=["spans", "cost", "files"], action="append")
    parser.add_argument("--dev", action="store_true", help="judge spans on the development sets")
    parser.add_argument("--files", type=Path, help="a folder of real documents, which needs LibreOffice")
    arguments = parser.parse_args()
    data, wanted = Data(arguments.data, arguments.work), arguments.only or ["spans", "cost", "files"]
    show_machine()
    if "spans" in wanted:
        show_spans(data, arguments.dev)
    if "cost" in wanted:
        show_costs(data)
    if "files" in wanted and arguments.files:
        show_real_files(Translator(data.general_bank()), arguments.files, arguments.work / "office")


if __name__ == "__main__":
    main()
