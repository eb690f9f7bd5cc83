"""The second stage of a translation."""

from typing import NamedTuple

from sstc.engine.analysis.sentence import Analysis, sentence_at
from sstc.engine.transfer.clitics import add_clitics
from sstc.engine.transfer.contiguous import add_fragments
from sstc.engine.transfer.copies import add_all_copies, add_copies
from sstc.engine.transfer.counts import Counts
from sstc.engine.transfer.grammar import JOIN, RULES_PER_WORD, WHOLE, Grammar, add_slot, draft, keep
from sstc.engine.transfer.guesses import add_guesses
from sstc.engine.transfer.odds import Odds, estimate_odds
from sstc.engine.transfer.order import add_order_rules
from sstc.engine.transfer.repair import add_repairs
from sstc.engine.transfer.scoring import Scoring, begin_sentence, score_rule
from sstc.engine.transfer.slots import Slotting
from sstc.engine.transfer.snodes import add_snodes
from sstc.engine.transfer.sub_sstcs import add_sub_sstcs
from sstc.forest.arrays import Forest, Models
from sstc.forest.shared import SharedForest
from sstc.kernel import kernel, subkernel
from sstc.text.corpus import BOUNDARY


class _Workspace(NamedTuple):
    odds: Odds
    counts: Counts
    slotting: Slotting
    scoring: Scoring


def transfer(analysis: Analysis, forest: SharedForest) -> Grammar:
    """The rules for each sentence. They do not depend on the weights, nor on the other sentences."""
    longest = int((analysis.starts[1:] - analysis.starts[:-1]).max())
    grammar = Grammar.for_(len(analysis.cases), len(analysis.tokens))
    workspace = _Workspace(Odds.for_(longest), Counts.new(), Slotting.for_(longest), Scoring.for_(longest))
    _transfer(forest.arrays, forest.models, analysis, grammar, workspace)
    return grammar


@kernel
def _transfer(forest: Forest, models: Models, analysis: Analysis, grammar: Grammar, workspace: _Workspace) -> None:
    cursor, odds = grammar.cursor[0], workspace.odds
    _add_built_in(grammar)
    for number in range(len(analysis.cases)):
        sentence = sentence_at(analysis, number)
        first = grammar.starts[number] = cursor.used
        cursor.limit = first + RULES_PER_WORD * sentence.length
        if analysis.foreign[number]:
            add_all_copies(models.ngrams, sentence, grammar)
            continue
        estimate_odds(models, sentence, odds)

        add_fragments(forest, sentence, grammar, workspace.counts)
        add_snodes(forest, sentence, grammar, workspace.scoring.partners)
        add_repairs(forest, sentence, odds.phrases, grammar, workspace.slotting)
        add_sub_sstcs(forest, sentence, odds.phrases, grammar, workspace.slotting)
        begin_sentence(models, sentence.tree, workspace.scoring)
        for rule in range(first, cursor.used):
            grammar.rules[rule].allowed = score_rule(forest, models, sentence, odds, grammar, rule, workspace.scoring)
        add_guesses(forest, models, sentence, grammar, first, workspace.scoring)
        add_clitics(forest, sentence, grammar, first)

        cursor.limit += sentence.length  # Whatever else is left out, each word has a rule.
        add_copies(forest, models.ngrams, sentence, grammar, first)
        add_order_rules(forest, models, sentence, odds, grammar)
    grammar.starts[-1] = cursor.used


@subkernel
def _add_built_in(grammar: Grammar) -> None:
    grammar.cursor[0].limit = WHOLE + 1
    for slots in range(2, 0, -1):
        number = draft(grammar, 0, 0, JOIN)
        for _ in range(slots):
            add_slot(grammar, number, 0, 0, 0, 0)
        keep(grammar)
    for part in grammar.parts[WHOLE, :2]:
        part.first = part.last = BOUNDARY
