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
    Feature("language_model", 0.72, "the log-probability of the target"),
    Feature("words", 4.50, "its length"),
    Feature("neighbour_bigrams", 0.28, "its pairs of adjacent words that the similar examples' targets have too"),
)
FRAGMENT = (
    Feature("fragments", -1.80, "how many fragments, terms and copied words it is made of"),
    Feature("rarity", -1.56, "one over the times that a fragment was seen"),
    Feature("origins", 0.80, "the log of the share of its source's origins that have its target"),
    Feature("support", 0.83, "the log of the number of those origins, for each word covered"),
    Feature("consensus", 3.05, "how much likelier the target words are if each origin has one vote"),
    Feature("preceded", 0.33, "log p(target | source), where an example counts more if it has the same word before"),
    Feature("followed", 0.60, "the same, for the word after"),
    Feature("same_origin", -0.17, "the same, for the origins of the similar examples"),
    Feature("similarity", 6.04, "that of the closest example with the fragment, for each word covered"),
    Feature("lexical_forward", 0.44, "the log-probability of the target words, given those that they are linked to"),
    Feature("lexical_backward", 0.70, "the same, for the source words"),
    Feature("choice", 1.95, "the word-choice model's preference for the target words"),
    Feature("origin_preference", 2.97, "and that of the origins of the similar examples"),
    Feature("dropped", 2.35, "the log-probability of the unlinked source words being unlinked"),
    Feature("dropped_content", -4.00, "how many of those are content words"),
    Feature("inserted", 0.30, "the log-probability of the unlinked target words being unlinked"),
    Feature("inserted_content", -1.15, "how rare those are, where they are too rare to be function words"),
    Feature("untranslated", -1.00, "words that a fragment keeps as they are, although the bank's targets seldom do"),
    Feature("listed", 2.23, "how far the dictionary agrees with the translations of the content words"),
    Feature("entry", -4.89, "fragments from the dictionary"),
    Feature("other_forms", -3.30, "fragments of another form of a word"),
    Feature("lowered", -2.25, "words with a capital in running text that are translated as by an example without one"),
    Feature("connected", -1.48, "fragments of several words that are one piece of their example's tree"),
    Feature("copied", -14.00, "words that are copied although they could be translated"),
    Feature("copied_capital", 5.00, "those of them that have a capital"),
)
SLOTS = (
    Feature("slots", -3.54, "slots in fragments"),
    Feature("slotted_words", 0.03, "the words that those fragments match"),
    Feature("slotted_similarity", 6.57, "their examples' similarity, for each such word"),
    Feature("fit", 0.80, "fillers that start and end with words of the classes that the example had there"),
    Feature("snodes", -1.36, "SNODEs of several words that have a gap in the input or in the example"),
    Feature("snode_share", 0.23, "the log of the share of their rarer end's occurrences that they have"),
)
WORD_ORDER = (
    Feature("swaps", 1.30, "pairs of neighbouring stretches that change places"),
    Feature("compound_swaps", 3.30, "those of them that meet at the hyphen of a compound that has been taken apart"),
    Feature("swap_order", 0.82, "the word-order model's log-odds for the words that those reorder"),
    Feature("fragment_order", 0.04, "and for the words that fragments reorder"),
)
TREE = (
    Feature("swap_head_order", 1.21, "the log-odds for the heads and dependents that swaps reorder"),
    Feature("fragment_head_order", 1.83, "and for those that fragments reorder"),
    Feature("phrase_order", 0.72, "the same odds, shared out among all the words of the phrases that change places"),
    Feature("swap_crossings", -1.99, "the halves and wholes of swaps that are no phrase of the input's tree"),
    Feature("swap_distance", -0.76, "pairs of distant words that such swaps reorder"),
    Feature("fragment_crossings", -0.88, "fragments that cover no phrase of the input's tree"),
    Feature("other_classes", -1.27, "words of a fragment that have another class in its example than in the input"),
    Feature("other_target_classes", -1.80, "verbs that become nouns, and nouns that become verbs or adjectives"),
    Feature("misread_verbs", -4.00, "verbs beyond doubt, as in `book a table`, that are translated as something else"),
    Feature("attached", 0.15, "log p(target | source), where an example counts more if it has the same class and head"),
    Feature("tree_choice", 2.67, "the preference for the target words, given their sources' heads and dependents"),
    Feature("function", 0.91, "the log-probability that the target words serve their sources' functions in the tree"),
    Feature("stree_slots", 0.30, "slots that open at a STREE pair, and that a phrase of the input's tree fills"),
    Feature("snode_arcs", 1.00, "SNODEs with a gap whose ends are joined in the input's tree"),
    Feature("split_snodes", -2.30, "ends of such SNODEs that are translated apart, as far as they usually make one"),
    Feature("insertions", -0.83, "words that are inserted between a head and a dependent"),
    Feature("insertion_odds", 0.25, "the log-odds of those, and of the same words in fragments"),
)
MORPHOLOGY = (
    Feature("other_voice", -3.86, "verbs whose translation is in another form than their place in the tree calls for"),
    Feature("inflected", -3.31, "words that are put into such a form although no example translates them so"),
    Feature("unseen_form", -1.51, "those of them whose form no text has, the more so the larger the bank"),
    Feature("clitics", -6.00, "pronouns that become the end of another word"),
    Feature("derived", 0.30, "words that are translated by way of the word that they are derived from"),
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
