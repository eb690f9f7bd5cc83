"""CoNLL-U treebanks: two files whose sentences translate one another, or one in which the languages alternate."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, islice, zip_longest
from typing import BinaryIO, NamedTuple

import conllu
from conllu.exceptions import ParseException

from bkb.formats.files import File
from bkb.formats.intake import Intake, ReadOptions, Skip, tidy
from bkb.formats.languages import pick
from bkb.formats.tables.delimited import on_one_line
from sstc.errors import IllFormedError, InputError
from sstc.model import SSTC, Annotation, Example, Kind, Review, Sentence, Side, links_of, snode_pairs_of
from sstc.model.elements import UNLINKED
from sstc.model.provenance import guess_mark, marked_guesser


class _Block(NamedTuple):
    """The lines of one sentence."""

    file: File
    line: int
    text: str

    def comment(self, name: str) -> str:
        return found[1].strip() if (found := re.search(rf"(?m)^#\s*{name}\s*=(.*)", self.text)) else ""

    def name(self) -> str:
        """Its `sent_id` without the language, unless that only counts the sentences."""
        name = self.comment("sent_id").removesuffix(f"/{self.comment('lang')}")
        return name if name.isprintable() and not name.isdigit() else ""

    def word_lines(self) -> list[str]:
        return [line.strip() for line in self.text.split("\n") if not line.startswith("#")]


def has_both_sides(file: File, options: ReadOptions) -> bool:
    return len(set(languages(file, options))) == 2


def languages(file: File, options: ReadOptions) -> tuple[str, ...]:
    return tuple(code for block in islice(_blocks(file, options.encoding), 2) if (code := block.comment("lang")))


def read(file: File, intake: Intake) -> Iterator[Example]:
    blocks = _blocks(file, intake.options.encoding)
    for first, second in zip_longest(blocks, blocks):
        if second is None:
            raise file.error("this sentence has no translation after it. Check that the file is whole.", first.line)
        codes = (first.comment("lang"), second.comment("lang"))
        if not (order := pick(codes, *intake.options.languages)):
            raise intake.other_languages(file, codes)
        yield from _examples(*((first, second) if order == (0, 1) else (second, first)), intake)


def read_pair(source_file: File, target_file: File, intake: Intake) -> Iterator[Example]:
    share_ids = None
    for source, target in zip_longest(*(_blocks(file, intake.options.encoding) for file in (source_file, target_file))):
        if source is None or target is None:
            left, short = (source, target_file) if source else (target, source_file)
            raise left.file.error(f"{short.path} ends before this sentence. Check that it is whole.", left.line)
        same = source.comment("sent_id") == target.comment("sent_id")
        if share_ids and not same:
            problem = f"the sent_id differs from that at {source_file.path}:{source.line}."
            raise target_file.error(f"{problem} Give both files the same sentences, in the same order.", target.line)
        share_ids = same if share_ids is None else share_ids
        yield from _examples(source, target, intake)


def write(examples: Iterable[Example], stream: BinaryIO, source_lang: str, target_lang: str) -> None:
    """The words of a SNODE pair have the same ``Link`` in the last column. A relation without a name is `dep`."""
    for number, example in enumerate(examples, 1):
        sides = _sides_of(example)
        lines = [list(_word_lines(side)) for side in sides]
        name = re.sub(r"\s", "_", example.name) or number
        about = {"origin": example.origin, "context": example.context}
        about["kind"] = "" if example.kind is Kind.EXAMPLE else example.kind
        about["draft"] = _draft_mark(*lines) if example.review is Review.DRAFT else ""
        for side, words, code in zip(sides, lines, (source_lang, target_lang), strict=True):
            comments = {"sent_id": f"{name}/{code}", "lang": code, **about}
            comments |= {"guess": guess_mark(side.guesser, _tree_columns(words)), "text": side.sentence.text.strip()}
            heading = [f"# {key} = {on_one_line(value)}" for key, value in comments.items() if value]
            stream.write("\n".join([*heading, *words, "", ""]).encode())


def _sides_of(example: Example) -> list[Side]:
    """A given tree is written as it was given, and a guess with all its classes and lemmas."""
    given = example.annotation
    if not (given and isinstance(given.source, SSTC) and isinstance(given.target, SSTC)):
        raise example.error("CoNLL-U needs both trees. Add the example to a bank, and write it from there.")
    links = links_of(given.snode_pairs or (), len(given.source.words), len(given.target.words))
    return [
        Side.of(tree.relabelled(lambda node: (str(node.pos), str(node.lemma))) if tree.guesser else tree, own)
        for tree, own in zip((given.source, given.target), links, strict=True)
    ]


def _word_lines(side: Side) -> Iterator[str]:
    spans = side.sentence.spans
    for position, (word, head, link) in enumerate(zip(side.sentence.words, side.heads, side.links, strict=True)):
        misc = [f"Link={link + 1}"] if link != UNLINKED else []
        if position + 1 < len(spans) and spans[position][1] == spans[position + 1][0]:
            misc.append("SpaceAfter=No")
        lemma, pos, relation = (
            labels[position] if labels else "" for labels in (side.lemmas, side.pos, side.relations)
        )
        relation = relation or ("dep" if head >= 0 else "root")
        cells = (position + 1, word, lemma, pos, "", "", head + 1, relation, "", "|".join(misc))
        yield "\t".join(on_one_line(str(cell)) or "_" for cell in cells)


def _tree_columns(lines: list[str]) -> list[str]:
    """What a person must change to make a guessed tree their own. The links are no part of it."""
    return [line.rpartition("\t")[0] for line in lines]


def _draft_mark(source_lines: list[str], target_lines: list[str]) -> str:
    """A hash that any edit to a word, a tree or a link makes untrue."""
    return hashlib.sha256(tidy("\n".join([*source_lines, *target_lines])).encode()).hexdigest()[:12]


def _blocks(file: File, encoding: str | None) -> Iterator[_Block]:
    for blank, group in groupby(enumerate(file.lines(encoding), 1), key=lambda numbered: numbered[1].isspace()):
        numbers, lines = zip(*group, strict=True)
        if not blank and not all(line.startswith("#") for line in lines):
            yield _Block(file, numbers[0], tidy("".join(lines)))


def _examples(source: _Block, target: _Block, intake: Intake) -> Iterator[Example]:
    try:
        first, second = _side_of(source), _side_of(target)
    except InputError as error:
        intake.reject(error)
        return
    links = snode_pairs_of(first.links, second.links) or None
    annotation = Annotation(first.to_sstc(), second.to_sstc(), links)
    texts, about = (first.sentence.text, second.sentence.text), (source.comment("context"), source.comment("origin"))
    is_draft = source.comment("draft") == _draft_mark(source.word_lines(), target.word_lines())
    kind = intake.options.kind or next((kind for kind in Kind if kind == source.comment("kind")), Kind.EXAMPLE)
    if intake.takes(Skip.DRAFT if is_draft else None):
        for example in intake.examples(source.file, source.line, *texts, *about):
            yield replace(example, annotation=annotation, annotator="conllu", name=source.name(), kind=kind)


def _side_of(block: _Block) -> Side:
    try:
        if any(line.count("\t") != 9 for line in block.word_lines()):
            raise ParseException("a word does not have ten columns between tabs")
        side = _tree_of(conllu.parse(block.text)[0], block.comment("text"))
    except (ParseException, IllFormedError) as error:
        problem = str(error).partition(". ")[0].rstrip(".")
        raise block.file.error(f"{problem}. Check that this sentence is whole, and mend it.", block.line) from None
    guesser = marked_guesser(block.comment("guess"), _tree_columns(block.word_lines()))
    return replace(side, lemmas=(), guesser=guesser) if guesser else side


def _tree_of(rows: list[conllu.Token], text: str) -> Side:
    words = [row for row in rows if isinstance(row["id"], int)]
    if not words or [row["id"] for row in words] != list(range(1, len(words) + 1)):
        raise ParseException("the words are not numbered from 1, in order")
    if not all(row["head"] is not None and 0 <= row["head"] <= len(words) for row in words):
        raise ParseException("a word's HEAD is missing, or is no word of the sentence")
    tokens = _surface_tokens(rows, words)
    position_of = {0: -1} | {word["id"]: position for position, (_, parts) in enumerate(tokens) for word in parts}
    tops = [
        min(parts, key=lambda word: (word["head"] != 0, position_of[word["head"]] == position))
        for position, (_, parts) in enumerate(tokens)
    ]
    spelt = "".join(row["form"] + " " * (_misc(row, "SpaceAfter") != "No") for row, _ in tokens).strip()
    sentence = Sentence.of_words(tidy(text or spelt), [row["form"] for row, _ in tokens])
    links = [int(link) - 1 if re.fullmatch("[0-9]{1,6}", link := _misc(word, "Link")) else UNLINKED for word in tops]
    tags, lemmas, relations = (_column(tops, name) for name in ("upos", "lemma", "deprel"))
    heads, are_named = tuple(position_of[word["head"]] for word in tops), set(relations) - {"", "dep", "root"}
    return Side(sentence, heads, tuple(links), tags, lemmas, relations if are_named else ())


def _column(words: list[conllu.Token], name: str) -> tuple[str, ...]:
    return tuple("" if word[name] == "_" else word[name] for word in words)


def _surface_tokens(
    rows: list[conllu.Token], words: list[conllu.Token]
) -> list[tuple[conllu.Token, list[conllu.Token]]]:
    """Each stretch of the text, with its words. "del" stays one, since the text holds no "de" and "el"."""
    ranges = {row["id"][0]: row for row in rows if isinstance(row["id"], tuple) and row["id"][1] == "-"}
    tokens: list[tuple[conllu.Token, list[conllu.Token]]] = []
    position = 0
    while position < len(words):
        row = ranges.get(position + 1, words[position])
        parts = words[position : row["id"][2]] if position + 1 in ranges else [row]
        if "".join(word["form"] for word in parts) == row["form"]:
            glued = [conllu.Token(word, misc={**(word["misc"] or {}), "SpaceAfter": "No"}) for word in parts[:-1]]
            last = conllu.Token(parts[-1], misc=row["misc"])
            tokens += [(token, [word]) for token, word in zip([*glued, last], parts, strict=True)]
        else:
            tokens.append((row, parts))
        position += len(parts)
    return tokens


def _misc(row: conllu.Token, name: str) -> str:
    return (row["misc"] or {}).get(name) or ""
