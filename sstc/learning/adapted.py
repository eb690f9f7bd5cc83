"""An engine and its weights as a profile changes them."""

from collections.abc import Sequence

from sstc.engine.engine import BEAM, Engine
from sstc.engine.segments import Divided, Segment, translated
from sstc.engine.transfer.profile_bias import ProfileBias, table_of
from sstc.kernel import Array
from sstc.learning.profiles import Profile, by_key
from sstc.learning.weights import plus


class Adapted:
    """A profile in the keys of one engine's forest."""

    def __init__(self, profile: Profile, engine: Engine, weights: Array) -> None:
        numbers = engine.forest.vocabulary.numbers
        scores = {(numbers[s], numbers[t]): x for (s, t), x in profile.scores.items() if s in numbers and t in numbers}
        self._engine, self._profile, self._table = engine, profile, table_of(scores)
        self._words = by_key(profile.embeddings.words, engine.forest)
        self._telling = profile.steering * by_key(profile.topics.telling, engine.forest)
        self._generic = weights
        self.weights = plus(weights, profile.weights)

    def engine_for(self, text: str, segments: list[Segment]) -> Engine:
        products = (self._words, self._profile.embeddings.of_text(text)), (self._telling, self._shift(text, segments))
        bias = ProfileBias(self._table, [(rows, vector) for rows, vector in products if vector is not None])
        return self._engine.biased(bias)

    def translate(self, texts: Sequence[Divided]) -> list[str]:
        return [best for text in texts for best, _ in translated([text], self.engine_for(*text), self.weights, BEAM)]

    def _shift(self, text: str, segments: list[Segment]) -> Array | None:
        if not self._profile.topics.telling:
            return None
        ((draft, _),) = translated([(text, segments)], self._engine, self._generic, BEAM)
        return self._profile.topics.shift(text, draft)
