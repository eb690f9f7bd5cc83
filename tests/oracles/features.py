"""The features of a rule, in plain Python. Each function gives those of one kind that are not 0."""

import math
from collections import Counter, defaultdict
from itertools import combinations, product

from sstc.languages.malay.classes import class_by_form
from sstc.languages.malay.inflections import forms_of
from sstc.model import Kind
from sstc.text.tags import Tag
from tests.engines import Slot
from tests.oracles.fragments import occurrences, target_of, words_of

UNKNOWABLE = None  # The value of a feature that depends on more than a rule records.


def features_of(rule, analysis, models):
    """For any rule but a guess."""
    features = Counter(words=len(rule.words))
    if rule.is_copy:
        return {**features, "fragments": 1, "copied": analysis.sentence.words[rule.start] in _translated(analysis)}
    if rule.is_order:
        return {**features, **_order(rule, analysis, models)}
    example = analysis.examples[rule.example]
    for part in (_shape, _source_words, _target_words, _reordering):
        features.update(part(rule, example, analysis, models))
    kind = _snode if rule.features["snodes"] else _slots if rule.slots else _counts
    return {**features, **kind(rule, example, analysis)}


def _translated(analysis):
    return {word for example in analysis.examples for word in example.source.words}


def _shape(rule, example, analysis, _):
    sentence, others = analysis.sentence, rule.matched.values()
    tops = [word for word in others if not rule.source <= example.source.heads[word] <= max(others)]
    return {
        "fragments": 1,
        "entry": example.kind == Kind.ENTRY,
        "other_forms": any(sentence.words[word] != example.source.words[other] for word, other in rule.matched.items()),
        "split_snodes": sum(
            share for word, other, share in _snode_ends(analysis) if word in rule.matched and other not in rule.matched
        ),
        "connected": len(tops) == 1 and rule.end - rule.start > 1,
        "fragment_crossings": not sentence.is_phrase(rule.start, rule.end),
        "other_classes": sum(sentence.pos[word] != example.source.pos[other] for word, other in rule.matched.items()),
    }


def _joined(sentence, first, last):
    heads = [*sentence.heads, -1]
    return any(other in (heads[word], heads[heads[word]]) for word, other in ((first, last), (last, first)))


def _snode_ends(analysis):
    """Each word that its tree joins to the other end of a known SNODE; that end; and the SNODE's share."""
    words = analysis.sentence.words
    snodes = Counter(
        tuple(each.source.words[source] for source in each.sources_of(word))
        for each in analysis.examples
        for word in range(len(each.target))
    )
    for first, last in combinations(range(analysis.sentence.length), 2):
        if (seen := snodes[words[first], words[last]]) and _joined(analysis.sentence, first, last):
            share = seen / min(analysis.sources[words[first]], analysis.sources[words[last]])
            yield from ((first, last, share), (last, first, share))


def _lexical(example, analysis, word, partners, in_source):
    """In whole sixteenths. A dictionary's entry is not among the counts, so it adds itself."""
    own, seen = example.kind == Kind.ENTRY, [analysis.sources, analysis.targets]
    together = [own + analysis.pairs[(word, other) if in_source else (other, word)] for other in partners or [""]]
    given = [own + seen[in_source][other] for other in partners] or [1 + seen[not in_source][word]]
    chance = sum(count / total for count, total in zip(together, given, strict=True)) / len(given)
    return round(16 * math.log(min(chance, 1))) / 16


def _of_source(example, analysis, word):
    partners = [example.target[other] for other in example.targets_of(word)]
    return _lexical(example, analysis, example.source.words[word], partners, in_source=True)


def _of_target(example, analysis, word):
    partners = [example.source.words[other] for other in example.sources_of(word)]
    return _lexical(example, analysis, example.target[word], partners, in_source=False)


def _source_words(rule, example, analysis, models):
    features = Counter()
    for word, other in rule.matched.items():
        is_content = example.source.tags[other] >= Tag.NOUN or analysis.sentence.is_content(word)
        lexical, links = _of_source(example, analysis, other), example.targets_of(other)
        features["lexical_backward" if links else "dropped"] += lexical
        features["dropped_content"] += not links and is_content
        if links:
            features.update(_form(word, example.target[links[0]], analysis, models))
            is_verb = "VERB" in (example.source.pos[other], class_by_form(example.target[links[0]])[0])
            features["misread_verbs"] += analysis.sentence.is_sure_verb(word) and not is_verb
        targets = [(example.target[link], _of_target(example, analysis, link)) for link in links] or [("", lexical)]
        for target, usual in targets:
            features["choice"] += models.choice(word, target, by_tree=False) / len(targets)
            features["tree_choice"] += models.choice(word, target, by_tree=True) / len(targets)
            features["function"] += models.function(word, target) / len(targets)
            source = analysis.sentence.words[word]
            features["listed"] += analysis.sentence.is_content(word) * analysis.listed(source, target) / len(targets)
            features["origin_preference"] += analysis.origin_preference(source, target) / len(targets)
            features["consensus"] += analysis.consensus(source, target) / len(targets)
            features.update(_learning(source, target, math.exp(usual), len(targets), analysis))
    return features


def _form(word, target, analysis, models):
    classes, forms = (analysis.sentence.pos[word], class_by_form(target)[0]), forms_of(target)
    wanted = forms[models.form_for(word)]
    return {
        "other_target_classes": classes in (("VERB", "NOUN"), ("NOUN", "VERB"), ("NOUN", "ADJ")),
        "other_voice": next((form for form in wanted if analysis.targets[form]), wanted[0] or target) != target,
    }


def _learning(source, target, usual, links, analysis):
    """For a translation that has the probability `usual` in the bank."""
    having = [
        n for n, gains in enumerate(analysis.gains, 1) if any(s == source and x > 0 for (s, _), x in gains.items())
    ]
    if not having:
        return {}
    gains, trust = [gains.get((source, target), 0) for gains in analysis.gains], analysis.trust
    had, corrections = sum(gain > 0 for gain in gains), analysis.times_seen([source], Kind.CORRECTION)
    last, freshness = gains[having[-1] - 1], math.exp((having[-1] - len(gains)) / 50)
    force = max(freshness, trust) * analysis.weight(source) / analysis.weight("") / links
    return {
        "learned": trust * min(max(sum(gains), -2), 2) / links,
        "adapted": trust * math.log((had / (usual + 0.01) + 1) / (corrections + 1)) / links,
        "newest": force * (last > 0),
        "insisted": force * (last >= 1),
        "chosen": (last >= 2) * min(max(freshness, 1.3 * trust), 1) ** 4 * (1 - math.log(usual)),
    }


def _target_words(rule, example, analysis, models):
    features, inputs = Counter(), {other: word for word, other in rule.matched.items()}
    for word, following in zip(rule.target, [*rule.target[1:], None], strict=False):
        if isinstance(word, Slot):
            continue
        own, next_sources = example.sources_of(word), example.sources_of(word + 1)
        features["lexical_forward" if own else "inserted"] += _of_target(example, analysis, word)
        if not own:
            rarity = analysis.weight("") - math.log(50 * (analysis.targets[example.target[word]] + 1))
            features["inserted_content"] += max(rarity, 0)
        if next_sources and own in ([], next_sources):
            host = rule.end if following is None else following.start if isinstance(following, Slot) else None
            host = inputs[next_sources[0]] if host is None else min(host, analysis.sentence.length - 1)
            features["insertion_odds"] += models.insertion(host, example.target[word])
    return features


def _pair_odds(left, right, analysis, models):
    """By words, by their head, and by the phrases that they are in."""
    by_words = models.word_order(left, right) if right - left <= 7 else 0
    for head in range(analysis.sentence.length):
        family = analysis.sentence.family(head)
        for one, other in combinations(family, 2):
            if left in family[one] and right in family[other]:
                odds = models.head_order(head, [member for member in family if one <= member <= other])
                share = odds / math.sqrt(len(family[one]) * len(family[other]))
                return by_words, odds * ((left, right) == (one, other)), share
    raise AssertionError("Any two words of a projective tree are in one family's phrases.")


def _reordering(rule, example, analysis, models):
    matched = list(rule.matched.items())[: 1 if rule.features["snodes"] else None]
    places = {word: example.targets_of(other)[0] + 0.5 for word, other in matched if example.targets_of(other)}
    places |= {word: slot.low for slot in rule.slots for word in range(slot.start, slot.end)}
    swapped = [(left, right) for left, right in combinations(sorted(places), 2) if places[left] > places[right]]
    odds = [_pair_odds(*pair, analysis, models) for pair in swapped]
    return {"fragment_order": sum(own[0] for own in odds), "fragment_head_order": sum(own[1] for own in odds)}


def _order(rule, analysis, models):
    (first, second), features = rule.slots, Counter()
    if rule.words:
        example, (word,) = analysis.examples[rule.example], rule.words
        odds = models.insertion(second.start, example.target[word])
        features.update(insertions=1, insertion_odds=odds, inserted=_of_target(example, analysis, word))
    if first.start > second.start:
        crossings = sum(not analysis.sentence.is_phrase(part.start, part.end) for part in (first, second, rule))
        features.update(swaps=1, swap_crossings=crossings)
        for left, right in product(range(second.start, second.end), range(first.start, first.end)):
            odds = [*_pair_odds(left, right, analysis, models), right - left > 7 and crossings > 0]
            for name, value in zip(
                ["swap_order", "swap_head_order", "phrase_order", "swap_distance"], odds, strict=True
            ):
                features[name] += value * analysis.linked(left) * analysis.linked(right)
    return features


def _snode(rule, example, analysis):
    sentence, words = analysis.sentence, [example.source.words[other] for other in rule.matched.values()]
    target, last = [example.target[word] for word in rule.words], rule.end - 1
    seen = sum(
        [each.source.words[source] for source in each.sources_of(word)] == words and [each.target[word]] == target
        for each in analysis.examples
        for word in range(len(each.target))
    )
    joined = _joined(sentence, rule.start, last)
    share = seen / min(analysis.sources[words[0]], analysis.sources[words[-1]])
    return {"snodes": 1, "snode_arcs": joined, "rarity": 1 / seen, "snode_share": math.log(share)}


def _slots(rule, example, analysis):
    sentence, source = analysis.sentence, example.source
    features = Counter(slots=len(rule.slots), slotted_words=len(rule.matched))
    features["slotted_similarity"] = analysis.similarity(example) * len(rule.matched)
    features["phrase_slots"] = sum(sentence.is_phrase(slot.start, slot.end) for slot in rule.slots)
    if any(slot.end == rule.end for slot in rule.slots):  # Nothing marks where that one ends in the example.
        return {**features, "fit": UNKNOWABLE, "stree_slots": UNKNOWABLE}
    for slot in rule.slots:
        start, end = rule.matched.get(slot.start - 1, rule.source - 1) + 1, rule.matched[slot.end]
        features["fit"] += (sentence.tags[slot.start] == source.tags[start]) / 2
        features["fit"] += (sentence.tags[slot.end - 1] == source.tags[end - 1]) / 2
        is_stree = source.stree(source.top(start, end)) == set(range(start, end))
        features["stree_slots"] += is_stree and sentence.is_phrase(slot.start, slot.end)
    return features


def _counts(rule, example, analysis):
    """Each occurrence counts for its tightest target, and half for each that has an unlinked word more at an end."""
    words = [example.source.words[other] for other in rule.matched.values()]
    bank = [each for each in analysis.examples if (each.kind == Kind.ENTRY) == (example.kind == Kind.ENTRY)]
    counts, total, closest = defaultdict(Counter), Counter(), Counter()
    origins = defaultdict(set)  # By target, and of all.
    for number, start in occurrences([each.source.words for each in bank], words):
        each, weights = bank[number], _weights(rule, bank[number], start, analysis)
        tight = target_of(each.outline, start, start + len(words))
        total.update({name: weight / (1 if tight is not None else 2) for name, weight in weights.items()})
        origins[None].add(each.origin)
        for places in _widened(each, tight):
            target = words_of(each.outline, places)
            origins[target].add(each.origin)
            counts[target].update({name: weight / (1 if places == tight else 2) for name, weight in weights.items()})
            closest[target] = max(closest[target], analysis.similarity(each))
    target = words_of(example.outline, rule.words)
    own = counts[target]
    return {
        **{name: math.log(own[name] / total[name]) for name in ("preceded", "followed", "attached", "same_origin")},
        "origins": math.log(len(origins[target]) / len(origins[None])),
        "support": math.log(len(origins[target])) * len(words),
        "rarity": 1 / max(own["seen"], 1),
        "similarity": closest[target] * len(words),
        "corrected": total["corrected"] and (own["corrected"] / total["corrected"] - 1) * len(words) * analysis.trust,
    }


def _widened(example, tight):
    if not tight:
        return [] if tight is None else [tight]
    unlinked = {word for word in range(len(example.target)) if not example.sources_of(word)}
    lows, highs = {tight.start} | {tight.start - 1} & unlinked, {tight.stop} | {n + 1 for n in {tight.stop} & unlinked}
    return [range(low, high) for low, high in product(lows, highs)]


def _weights(rule, example, start, analysis):
    """What an occurrence counts for, by each way of weighing it."""
    sentence, source, end = analysis.sentence, example.source, start + rule.end - rule.start

    def beside(word, other):
        return (
            16 if sentence.words[word] == source.words[other] else 3 if sentence.tags[word] == source.tags[other] else 1
        )

    word, other = sentence.top(rule.start, rule.end), source.top(start, end)
    head, other_head = sentence.heads[word], source.heads[other]
    same_head = head >= 0 and sentence.words[head] == source.words[other_head]
    same_role = (sentence.pos[head], head < word) == (source.pos[other_head], other_head < other)
    broad = {pos if pos in ("VERB", "ADJ") else "" for pos in (sentence.pos[word], source.pos[other])}
    by_class = 1 + 7 * (len(broad) == 1) + 24 * (sentence.pos[word] == source.pos[other])
    is_correction = example.kind == Kind.CORRECTION
    seen = 1 + 10 * analysis.trust * is_correction
    return {
        "seen": seen,
        "preceded": seen * beside(rule.start - 1, start - 1),
        "followed": seen * beside(rule.end, end),
        "attached": seen * (16 if same_head else 3 if same_role else 1) * by_class,
        "same_origin": seen * (1 + 50 * analysis.shares.get(example.origin, 0)),
        "corrected": is_correction * math.sqrt(seen) * math.exp(6 * analysis.similarity(example)),
    }
