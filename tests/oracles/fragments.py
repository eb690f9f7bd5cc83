"""Matching and extracting fragments, in plain Python."""


def occurrences(sources, words):
    """The example and place of every occurrence of some words."""
    return {
        (number, start)
        for number, source in enumerate(sources)
        for start in range(len(source))
        if list(source[start : start + len(words)]) == words
    }


def target_of(outline, start, end):
    """The target words of a source stretch, from its first linked word to its last; None if that splits a link."""
    source, target = outline.source.links, outline.target.links
    shared = (set(source) & set(target)) - {-1}
    inside = set(source[start:end]) & shared
    places = [place for place, link in enumerate(target) if link in inside]
    low, high = (places[0], places[-1] + 1) if places else (0, 0)
    splits = inside & {*source[:start], *source[end:]} or (set(target[low:high]) & shared) - inside
    return None if splits else range(low, high)


def words_of(outline, places):
    return None if places is None else tuple(outline.target.sentence.words[place] for place in places)
