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
        self._engine, self._table, self._topics = engine, table_of(scores), profile.topics
        self._telling = profile.steering * by_key(profile.topics.telling, engine.forest)
        self._generic = weights
        self.weights = plus(weights, profile.weights)

    def engine_for(self, text: str, segments: list[Segment]) -> Engine:
        """Only steering makes it depend on the text."""
        shift = None
        if self._topics.telling:
            ((draft, _),) = translated([(text, segments)], self._engine, self._generic, BEAM)
            shift = self._topics.shift(text, draft)
        return self._engine.biased(ProfileBias(self._table, self._telling, shift))

    def translate(self, texts: Sequence[Divided]) -> list[str]:
        batches = [[text] for text in texts] if self._topics.telling else [texts]
        return [best for own in batches for best, _ in translated(own, self.engine_for(*own[0]), self.weights, BEAM)]
