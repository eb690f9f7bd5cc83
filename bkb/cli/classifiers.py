"""The classifier that `bkb adapt --classifier` names: an object in a module, or a server."""

import json
import os
import sys
from contextlib import closing
from functools import reduce
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from sstc import InputError

_KEY = "BKB_CLASSIFIER_KEY"
_MAX_ANSWER = 10_000_000  # Bytes.


def classifier_at(address: str) -> Any:
    return HttpClassifier(address) if address.lower().startswith(("http://", "https://")) else _imported(address)


class HttpClassifier:
    """It posts `{"texts": [...]}`. The texts go to that address alone: through no proxy, and after no redirection."""

    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            self._is_secure, self._host, self._port = parts.scheme == "https", parts.hostname or "", parts.port
        except ValueError as error:
            raise InputError(f"the classifier's address cannot be read: {error}.") from None
        if not self._host or parts.username is not None:
            raise InputError(f"the classifier's address needs a host, and takes no user name. Put a key in ${_KEY}.")
        self._path = parts._replace(scheme="", netloc="", fragment="").geturl() or "/"
        self._headers = {"Content-Type": "application/json", "Accept": "application/json"}
        if key := os.environ.get(_KEY, "").strip():
            if not (key.isascii() and key.isprintable()):
                raise InputError(f"${_KEY} has characters that no key has. Set it again.")
            self._headers["Authorization"] = f"Bearer {key}"

    def __call__(self, texts: list[str]) -> Any:
        from http.client import HTTPConnection, HTTPSConnection

        from sstc.learning.classifier import ClassifierError

        kind = HTTPSConnection if self._is_secure else HTTPConnection
        with closing(kind(self._host, self._port or kind.default_port)) as connection:
            connection.request("POST", self._path, json.dumps({"texts": texts}).encode(), self._headers)
            response = connection.getresponse()
            body = response.read(_MAX_ANSWER)
        if response.status != 200:
            status = f"{response.status} {response.reason}"
            raise ClassifierError(f"the classifier at {self._host} answered {status}. Check its address and its key.")
        try:
            answers = json.loads(body)
        except ValueError:
            raise ClassifierError(f"the classifier at {self._host} answered {body!r:.60}, which is no JSON.") from None
        return answers.get("labels", answers) if isinstance(answers, dict) else answers


def _imported(address: str) -> Any:
    """The module may be in the current folder."""
    module, _, attributes = address.partition(":")
    if not (module and attributes):
        advice = "Give MODULE:OBJECT, such as topics:classifier, or a URL."
        raise InputError(f"{address!r} does not name a classifier. {advice}")
    sys.path.insert(0, str(Path.cwd()))
    try:
        return reduce(getattr, attributes.split("."), import_module(module))
    except Exception as error:  # It is the user's code, and may raise anything.
        raise InputError(f"the classifier {address} cannot be imported: {type(error).__name__}: {error}") from error
