"""The neural translators of Tebbifakhr, Negri and Turchi, and their classifier. They need the `neural` extra."""

from sstc.extras import needing

with needing("neural", "A neural translator"):
    from sstc.neural.classifier import BertClassifier
    from sstc.neural.training import train
    from sstc.neural.translator import NeuralTranslator

__all__ = ["BertClassifier", "NeuralTranslator", "train"]
