"""What a derivation is scored by. Its score is the sum of these features, each times its weight."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from sstc.errors import InputError
from sstc.kernel import Array, record


class Feature(NamedTuple):
    name: str
    weight: float  # By default. `benchmarks.defaults` fits these.
    meaning: str


TARGET = (
    Feature("language_model", 0.62, "the log-probability of the target"),
    Feature("words", 3.74, "its length"),
    Feature("neighbour_bigrams", 0.20, "its pairs of adjacent words that the similar examples' targets have too"),
)
FRAGMENT = (
    Feature("fragments", -1.61, "how many fragments, terms and copied words it is made of"),
    Feature("rarity", -2.30, "one over the times that a fragment was seen"),
    Feature("origins", 0.86, "the log of the share of its source's origins that have its target"),
    Feature("support", 0.7, "the log of the number of those origins, for each word covered"),
    Feature("consensus", 1.5, "how much likelier the target words are if each origin has one vote"),
    Feature("preceded", 0.04, "log p(target | source), where an example counts more if it has the same word before"),
    Feature("followed", 0.46, "the same, for the word after"),
    Feature("same_origin", -0.13, "the same, for the origins of the similar examples"),
    Feature("similarity", 5.85, "that of the closest example with the fragment, for each word covered"),
    Feature("lexical_forward", 0.54, "the log-probability of the target words, given those that they are linked to"),
    Feature("lexical_backward", 0.66, "the same, for the source words"),
    Feature("choice", 1.88, "the word-choice model's preference for the target words"),
    Feature("origin_preference", 2.87, "and that of the origins of the similar examples"),
    Feature("dropped", 2.23, "the log-probability of the unlinked source words being unlinked"),
    Feature("dropped_content", -4.03, "how many of those are content words"),
    Feature("inserted", 0.51, "the log-probability of the unlinked target words being unlinked"),
    Feature("inserted_content", -0.95, "how rare those are, where they are too rare to be function words"),
    Feature("untranslated", -1.79, "words that a fragment keeps as they are, although the bank's targets seldom do"),
    Feature("listed", 1.78, "how far the dictionary agrees with the translations of the content words"),
    Feature("entry", -5.02, "fragments from the dictionary"),
    Feature("other_forms", -2.80, "fragments of another form of a word"),
    Feature("lowered", -2.18, "words with a capital in running text that are translated as by an example without one"),
    Feature("connected", -1.09, "fragments of several words that are one piece of their example's tree"),
    Feature("copied", -14.22, "words that are copied although they could be translated"),
    Feature("copied_capital", 5.48, "those of them that have a capital"),
)
SLOTS = (
    Feature("slots", -4.79, "slots in fragments"),
    Feature("slotted_words", -0.43, "the words that those fragments match"),
    Feature("slotted_similarity", 7.01, "their examples' similarity, for each such word"),
    Feature("fit", 1.63, "fillers that start and end with words of the classes that the example had there"),
    Feature("snodes", -1.00, "SNODEs of several words that have a gap in the input or in the example"),
    Feature("snode_share", 0.36, "the log of the share of their rarer end's occurrences that they have"),
)
WORD_ORDER = (
    Feature("swaps", 1.20, "pairs of neighbouring stretches that change places"),
    Feature("compound_swaps", 2.94, "those of them that meet at the hyphen of a compound that has been taken apart"),
    Feature("swap_order", 0.50, "the word-order model's log-odds for the words that those reorder"),
    Feature("fragment_order", 0.28, "and for the words that fragments reorder"),
)
TREE = (
    Feature("swap_head_order", 1.03, "the log-odds for the heads and dependents that swaps reorder"),
    Feature("fragment_head_order", 1.35, "and for those that fragments reorder"),
    Feature("phrase_order", 0.64, "the same odds, shared out among all the words of the phrases that change places"),
    Feature("swap_crossings", -1.82, "the halves and wholes of swaps that are no phrase of the input's tree"),
    Feature("swap_distance", -1.21, "pairs of distant words that such swaps reorder"),
    Feature("fragment_crossings", -0.98, "fragments that cover no phrase of the input's tree"),
    Feature("other_classes", -1.07, "words of a fragment that have another class in its example than in the input"),
    Feature("other_target_classes", -2.00, "verbs that become nouns, and nouns that become verbs or adjectives"),
    Feature("misread_verbs", -4.0, "verbs beyond doubt, as in `book a table`, that are translated as something else"),
    Feature("attached", 0.25, "log p(target | source), where an example counts more if it has the same class and head"),
    Feature("tree_choice", 2.12, "the preference for the target words, given their sources' heads and dependents"),
    Feature("function", 0.84, "the log-probability that the target words serve their sources' functions in the tree"),
    Feature("stree_slots", 0.30, "slots that open at a STREE pair, and that a phrase of the input's tree fills"),
    Feature("snode_arcs", 1.04, "SNODEs with a gap whose ends are joined in the input's tree"),
    Feature("split_snodes", -2.37, "ends of such SNODEs that are translated apart, as far as they usually make one"),
    Feature("insertions", -0.23, "words that are inserted between a head and a dependent"),
    Feature("insertion_odds", 0.24, "the log-odds of those, and of the same words in fragments"),
)
MORPHOLOGY = (
    Feature("other_voice", -3.98, "verbs whose translation is in another form than their place in the tree calls for"),
    Feature("inflected", -2.69, "words that are put into such a form although no example translates them so"),
    Feature("unseen_form", -1.41, "those of them whose form no text has, the more so the larger the bank"),
    Feature("clitics", -6.00, "pronouns that become the end of another word"),
    Feature("derived", 0.00, "words that are translated by way of the word that they are derived from"),
)
LEARNING = (
    Feature("corrected", 0.70, "the share of the corrections of a fragment's source that have its target"),
    Feature("learned", 1.15, "the learned scores of its translation elements"),
    Feature("adapted", 1.15, "how much likelier the corrections make its words' translations than other examples do"),
    Feature("newest", 2.90, "words that are translated as in the last correction that had them"),
    Feature("insisted", 3.50, "those of them whose translation that correction changed"),
    Feature("chosen", 4.60, "those for which a correction changed nothing else, the more so the rarer in the bank"),
)
ALL = (*TARGET, *FRAGMENT, *SLOTS, *WORD_ORDER, *TREE, *MORPHOLOGY, *LEARNING)

NAMES = tuple(feature.name for feature in ALL)
FEATURES = record(**dict.fromkeys(NAMES, "f4"))
LANGUAGE_MODEL, NEIGHBOUR_BIGRAMS = map(NAMES.index, ("language_model", "neighbour_bigrams"))  # Merge adds to these.


def as_vector(weights: Mapping[str, float]) -> Array:
    """In the order of `NAMES`. A feature that is not named keeps its default weight."""
    if strange := weights.keys() - set(NAMES):
        raise InputError(f"there is no feature {min(strange)}. The features are: {', '.join(NAMES)}.")
    return np.array([weights.get(feature.name, feature.weight) for feature in ALL], np.float32)
