"""Long patterns, kept compiled beside the kernels. To compile the tokeniser's takes as long as to translate a page."""

import hashlib
import pickle

import regex

from sstc import compiled_files
from sstc.folders import cache_folder


def compiled(pattern: str, flags: int) -> regex.Pattern[str]:
    name = hashlib.sha256(repr((pattern, flags, regex.__version__)).encode()).hexdigest()[:16]
    path = cache_folder() / "patterns" / name
    found: regex.Pattern[str]
    if code := compiled_files.load(path):
        found = pickle.loads(code)
    else:
        compiled_files.save(path, pickle.dumps(found := regex.compile(pattern, flags)))
    return found
