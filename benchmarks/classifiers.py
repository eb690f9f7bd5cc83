"""Four kinds of classifier of English, for the strings of four programs. None was chosen to suit adapting."""

import json
import threading
from collections.abc import Callable, Sequence
from functools import cache
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import LinearSVC

from benchmarks.corpora import Data, Pair
from bkb.cli.classifiers import HttpClassifier

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
DESCRIPTIONS = {
    "books": "e-books, authors and libraries",
    "graphics": "image editing, layers, brushes and colours",
    "mail": "email, contacts and calendars",
    "media": "playing video and audio streams",
}


class ZeroShot:
    """A published sentence encoder, as it comes: a text is of the class whose description lies nearest."""

    classes_ = tuple(DESCRIPTIONS)

    def __init__(self) -> None:
        from transformers import AutoModel, AutoTokenizer

        self._tokenizer, self._model = AutoTokenizer.from_pretrained(MINILM), AutoModel.from_pretrained(MINILM)
        self._classes = self._embedded(list(DESCRIPTIONS.values()))
        self._answers: dict[str, list[float]] = {}  # Shared by all runs, which saves time and changes no count.

    def predict_proba(self, texts: list[str]) -> Any:
        new = sorted(set(texts) - self._answers.keys(), key=len)
        for batch in (new[start : start + 16] for start in range(0, len(new), 16)):
            cosines = self._embedded(batch) @ self._classes.T
            self._answers.update(zip(batch, (20 * cosines).softmax(1).tolist(), strict=True))  # Its training's scale.
        return np.array([self._answers[text] for text in texts])

    def predict(self, texts: list[str]) -> list[str]:
        return [self.classes_[best] for best in self.predict_proba(texts).argmax(1)]

    def _embedded(self, texts: list[str]) -> Any:
        import torch

        batch = self._tokenizer(texts, padding=True, truncation=True, return_tensors="pt")
        with torch.no_grad():
            sums = (self._model(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(1)
        return sums / sums.norm(dim=1, keepdim=True)


def served(model: Pipeline) -> HttpClassifier:
    """Behind a server on this machine, which gives only labels."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            texts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["texts"]
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(model.predict(texts).tolist()).encode())

        def log_message(self, *arguments: Any) -> None:
            pass

    server = HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return HttpClassifier(f"http://127.0.0.1:{server.server_port}/")


def fitted(data: Data, *steps: Any) -> Pipeline:
    labels, texts = zip(*data.pairs("apps/eng.train"), strict=True)
    return make_pipeline(*steps).fit(texts, labels)


CLASSIFIERS: dict[str, Callable[[Data], Any]] = {
    "naive Bayes": lambda data: fitted(data, CountVectorizer(), MultinomialNB()),
    "characters": lambda data: fitted(
        data, TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 4)), LogisticRegression(C=10, max_iter=1000)
    ),
    "labels by HTTP": lambda data: served(fitted(data, TfidfVectorizer(), LinearSVC(random_state=0))),
    "MiniLM": lambda data: ZeroShot(),
}


@cache
def classifier_of(data: Data, name: str) -> Any:
    return CLASSIFIERS[name](data)


def f1_of(said: Sequence[str], test: Sequence[Pair]) -> float:
    return 100 * f1_score([row[0] for row in test], said, average="macro")


def f1_on(classifier: Any, texts: list[str], test: Sequence[Pair]) -> float:
    return f1_of(getattr(classifier, "predict", classifier)(texts), test)
