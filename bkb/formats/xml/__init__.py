"""The lossless exchange format: one ``<bkb>`` with an ``<example>`` a sentence pair. The schema is ``bkb.xsd``.

Reading and writing both stream, so memory holds one example at a time.
"""

from bkb.formats.xml.parsing import MAX_TREE_DEPTH
from bkb.formats.xml.reading import languages, read, state
from bkb.formats.xml.schema import SCHEMA
from bkb.formats.xml.writing import write

__all__ = ["MAX_TREE_DEPTH", "SCHEMA", "languages", "read", "state", "write"]
