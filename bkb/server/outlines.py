"""S-SSTCs on their way to the workbench and back."""

from collections.abc import Sequence
from itertools import accumulate

from bkb.server import limits, schemas
from sstc import SSTC, Example, InputError, Result, SynchronousSSTC, TranslationElement
from sstc.checks.placeholders import syntax_in
from sstc.model import Outline, Sentence, Side
from sstc.model.elements import UNLINKED
from sstc.model.intervals import shown
from sstc.model.outline import NO_HEAD
from sstc.model.provenance import guess_mark, marked_guesser


def draft_of(result: Result) -> schemas.Draft:
    source_starts = [0, *accumulate(len(pair.source.words) for pair in result.pairs)]
    target_starts = [0, *accumulate(len(pair.target.words) for pair in result.pairs)]
    evidence = [
        schemas.Evidence(
            source=[source_starts[piece.sentence] + word for word in piece.source],
            target=[target_starts[piece.sentence] + word for word in piece.target],
            example=schemas.Example.model_validate(piece.example) if piece.example else None,
        )
        for piece in result.evidence
    ]
    return schemas.Draft(
        text=result.text,
        confidence=round(result.confidence, 3),
        unknown=list(result.unknown),
        syntax=syntax_in(result.source),
        alternatives=list(result.alternatives),
        match=schemas.Match.model_validate(result.match) if result.match else None,
        outline=_outline_of(result.source, result.text, result.pairs),
        evidence=evidence,
    )


def outline_of_example(example: Example) -> schemas.Outline:
    return _outline_of(example.source, example.target, [example.pair])


def pair_of(outline: schemas.Outline) -> SynchronousSSTC:
    """Raises IllFormedError, which says what rule is broken."""
    return Outline(_side_of(outline.source), _side_of(outline.target)).to_pair()


def trees_of(outline: schemas.Outline) -> schemas.Trees:
    pair = pair_of(outline)
    return schemas.Trees(
        source=_nodes_of(pair.source),
        target=_nodes_of(pair.target),
        snode_pairs=[_element_of(pair, element) for element in pair.snode_pairs],
        stree_pairs=[_element_of(pair, element) for element in pair.stree_pairs],
    )


def _outline_of(source: str, target: str, pairs: Sequence[SynchronousSSTC]) -> schemas.Outline:
    """One outline for all the sentences of a text."""
    whole = schemas.Outline(source=_blank(source), target=_blank(target))
    first_link = 0
    for pair in pairs:
        outline = Outline.of(pair)
        _extend(whole.source, outline.source, first_link)
        _extend(whole.target, outline.target, first_link)
        first_link += len(pair.snode_pairs)
    for side, trees in ((whole.source, [p.source for p in pairs]), (whole.target, [p.target for p in pairs])):
        side.guess = guess_mark(next((tree.guesser for tree in trees if tree.guesser), ""), _tree_of(side))
    return whole


def _tree_of(side: schemas.Side) -> object:
    """What a person must change to make a guessed tree their own. The links are no part of it."""
    return side.words, side.heads, side.pos


def _blank(text: str) -> schemas.Side:
    return schemas.Side(text=text, words=[], heads=[], links=[], pos=[], lemmas=[], relations=[], guess="")


def _extend(whole: schemas.Side, side: Side, first_link: int) -> None:
    """The root of a later sentence hangs from that of the first."""
    start = len(whole.words)
    root = whole.heads.index(NO_HEAD) if whole.heads else NO_HEAD
    whole.words += side.sentence.words
    whole.heads += [root if head == NO_HEAD else start + head for head in side.heads]
    whole.links += [link if link == UNLINKED else first_link + link for link in side.links]
    blanks = [""] * len(side.heads)
    whole.pos += side.pos or blanks
    whole.lemmas += side.lemmas or blanks
    whole.relations += side.relations or blanks


def _side_of(side: schemas.Side) -> Side:
    if len(side.words) > limits.OUTLINE_WORDS or len(side.text) > limits.TEXT_CHARACTERS:
        raise InputError(
            f"an S-SSTC may have up to {limits.OUTLINE_WORDS} words and {limits.TEXT_CHARACTERS:,} characters a side "
            "here. Edit a longer one as XML."
        )
    labels = [tuple(each) if any(each) else () for each in (side.pos, side.lemmas, side.relations)]
    if not all(map(str.isprintable, {*side.pos, *side.relations, *side.lemmas} - {*side.words})):
        raise InputError("a part of speech, a lemma or a relation has a control character in it. Remove that.")
    sentence, guesser = Sentence.of_words(side.text, side.words), marked_guesser(side.guess, _tree_of(side))
    return Side(sentence, tuple(side.heads), tuple(side.links), *labels, guesser=guesser)


def _nodes_of(sstc: SSTC) -> list[schemas.Node]:
    nodes = sstc.nodes()
    parents = {id(child): number for number, node in enumerate(nodes) for child in node.children}
    return [
        schemas.Node(
            label=f"{node.label}[{node.pos}]" if node.pos else node.label,
            snode=shown(node.snode),
            stree=shown(node.stree),
            words=list(node.snode),
            parent=parents.get(id(node)),
        )
        for node in nodes
    ]


def _element_of(pair: SynchronousSSTC, element: TranslationElement) -> schemas.Element:
    return schemas.Element(
        source=shown(element.source),
        target=shown(element.target),
        source_text=pair.source.sentence.substring(element.source),
        target_text=pair.target.sentence.substring(element.target),
    )
