"""The routes for texts in the LibreTranslate protocol, which Weblate, OmegaT and many scripts speak."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field, field_validator

from bkb.formats.batching import in_two_passes
from bkb.formats.files import File
from bkb.formats.job import Job
from bkb.formats.prose import html
from bkb.server import batching, detection, limits
from bkb.server.fields import admitted, documented
from bkb.server.languages import Code, check_pair
from bkb.server.schemas import Text
from bkb.server.service import Served
from sstc import Bank, InputError, Result, Translator
from sstc.translator import view_of

router = APIRouter(tags=["LibreTranslate"])


class Suggestion(BaseModel):
    q: Text
    s: Text = Field(description="The right translation of `q`.")
    source: Code
    target: Code
    api_key: str = ""


class Detection(BaseModel):
    q: str | list[str] = Field(description="One text, or in JSON a list of them.")
    api_key: str = ""

    @field_validator("q", mode="before")
    @classmethod
    def _within_limits(cls, q: Any) -> Any:
        texts = q if isinstance(q, list) else [q]
        if not q or not all(isinstance(text, str) for text in texts):
            raise InputError("give a text to translate, or a list of texts")
        if (longest := max(map(len, texts))) > limits.TEXT_CHARACTERS:
            raise InputError(f"a text has {longest:,} characters, over the limit of {limits.TEXT_CHARACTERS:,}")
        return q

    @property
    def texts(self) -> list[str]:
        return self.q if isinstance(self.q, list) else [self.q]


class Translation(Detection):
    source: Code = Field(description="A language's code, or `auto`.")
    target: Code
    format: Literal["text", "html"] = "text"
    alternatives: int = Field(0, ge=0, le=limits.ALTERNATIVES)


class Detected(BaseModel):
    language: str
    confidence: float = Field(description="The percentage of the words that the bank has in that language.")


class Translated(BaseModel):
    """If `q` was a list, each field is a list with one entry a text."""

    text: str | list[str] = Field(alias="translatedText")
    detected: Detected | list[Detected] | None = Field(None, alias="detectedLanguage")
    alternatives: list[str] | list[list[str]] | None = None


@router.post(
    "/translate", response_model=Translated, response_model_exclude_none=True, openapi_extra=documented(Translation)
)
async def translate(request: Request, service: Served) -> dict[str, Any]:
    """Translate a text or a list of them."""
    asked = await admitted(request, service, Translation)
    limits.check_batch(asked.texts)
    if _is_weblate_probe(asked, service.bank):
        return {"translatedText": asked.q}
    check_pair(service.bank, asked.source, asked.target)
    if asked.format == "html":
        answers = [await service.read(_html_answer, service.translator, asked, text) for text in asked.texts]
    else:
        texts, answer_of = [(text, "") for text in asked.texts], partial(_text_answer, service.bank, asked)
        answers = await batching.answers(service, texts, asked.alternatives, answer_of)
    if isinstance(asked.q, str):
        return answers[0]
    return {field: [answer[field] for answer in answers] for field in answers[0]}


@router.post("/suggest", openapi_extra=documented(Suggestion))
async def suggest(request: Request, service: Served) -> dict[str, bool]:
    """Learn a correction. It is on disk and in force when the answer comes."""
    asked = await admitted(request, service, Suggestion)
    check_pair(service.bank, asked.source, asked.target)
    await service.change(service.translator.learn, asked.q, asked.s)
    return {"success": True}


@router.post("/detect", openapi_extra=documented(Detection))
async def detect(request: Request, service: Served) -> list[Detected]:
    """Tell which of the bank's two languages a text is in, the likelier first."""
    asked, bank = await admitted(request, service, Detection), service.bank
    limits.check_batch(asked.texts)
    shares = await service.read(detection.shares, bank, "\n".join(asked.texts))
    languages = bank.source_lang, bank.target_lang
    found = [Detected(language=code, confidence=share) for code, share in zip(languages, shares, strict=True)]
    return sorted(found, key=lambda each: -each.confidence)


def _text_answer(bank: Bank, asked: Translation, result: Result) -> dict[str, Any]:
    return _answer(bank, asked, result.text, [result], result.alternatives)


def _html_answer(translator: Translator, asked: Translation, markup: str) -> dict[str, Any]:
    """Only the markup's text is changed."""
    results = []

    def translate_each(texts: Sequence[tuple[str, str]]) -> Iterator[tuple[int, Result]]:
        for place, result in batching.translate_each(translator, texts):
            results.append(result)
            yield place, result

    file, bank = File.holding(markup.encode(), "q"), view_of(translator)
    job = Job(
        file,
        translator.translate,
        bank.source_lang,
        bank.target_lang,
        0,
        encoding="utf-8",
        earlier=None,
        in_place=False,
    )
    translation = in_two_passes(html.fill, translate_each, job).decode()
    return _answer(bank, asked, translation, results, ())


def _answer(
    bank: Bank, asked: Translation, translation: str, results: list[Result], alternatives: Sequence[str]
) -> dict[str, Any]:
    answer: dict[str, Any] = {"translatedText": translation}
    if asked.alternatives:
        answer["alternatives"] = list(alternatives)
    if asked.source == "auto":
        answer["detectedLanguage"] = Detected(language=bank.source_lang, confidence=detection.known_share(results))
    return answer


def _is_weblate_probe(asked: Translation, bank: Bank) -> bool:
    """Weblate tries its settings on this one request, whatever the languages, and rejects them at any error."""
    is_probe = (asked.texts, asked.source, asked.target) == (["test"], "en", "de")
    return is_probe and (bank.source_lang, bank.target_lang) != ("en", "de")
