"""How much one request may hold. The manual states each of these."""

from collections.abc import Sequence

from sstc import InputError
from sstc.model.example import MAX_CHARACTERS

BODY_BYTES = 10_000_000
TEXT_CHARACTERS = MAX_CHARACTERS
BATCH_TEXTS = 100
BATCH_CHARACTERS = 100_000
ALTERNATIVES = 10
FILE_BYTES = 2_000_000
PACKAGE_BYTES = 7_000_000  # Of a zipped file, such as a Word document with its pictures.
DOCUMENT_ROWS = 5_000
DOWNLOADS = 50  # Translated files that wait to be fetched.
DOWNLOAD_SECONDS = 30 * 60
OUTLINE_WORDS = 500  # On each side of an S-SSTC that is drawn or edited.
LISTED = 200  # Concordance hits, or changes.


def check_batch(texts: Sequence[str]) -> None:
    if len(texts) > BATCH_TEXTS:
        raise InputError(f"there are {len(texts):,} texts, over the limit of {BATCH_TEXTS}. Send fewer at a time.")
    if (size := sum(map(len, texts))) > BATCH_CHARACTERS:
        raise InputError(
            f"the texts have {size:,} characters, over the limit of {BATCH_CHARACTERS:,}. Send fewer at a time."
        )
