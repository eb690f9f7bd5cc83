"""The LibreTranslate routes by which a client learns what a server offers. Clients send them no key."""

from typing import Any

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from bkb.formats.kinds import BY_SUFFIX
from bkb.server import limits
from bkb.server.languages import name_of, spellings_of
from bkb.server.service import Served

router = APIRouter(tags=["LibreTranslate"])

_TYPING_PAUSE = 500  # Milliseconds after which a client translates what has been typed.


class Named(BaseModel):
    code: str
    name: str


class Language(Named):
    targets: list[str]


class FrontendSettings(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, validate_by_name=True)

    char_limit: int = limits.TEXT_CHARACTERS
    frontend_timeout: int = _TYPING_PAUSE
    api_keys: bool = True
    key_required: bool = True
    suggestions: bool
    files_translation: bool = True
    supported_files_format: list[str] = sorted([*BY_SUFFIX, ".txt", ".xml"])
    language: dict[str, Named]


@router.get("/languages")
async def languages(service: Served) -> list[Language]:
    """List the two languages."""
    sources, targets = spellings_of(service.bank.source_lang), spellings_of(service.bank.target_lang)
    codes = dict.fromkeys(sources + targets)
    return [Language(code=code, name=name_of(code), targets=targets if code in sources else []) for code in codes]


@router.get("/frontend/settings")
async def frontend_settings(service: Served) -> FrontendSettings:
    """Tell what a client may offer its user."""
    sides = {"source": service.bank.source_lang, "target": service.bank.target_lang}
    language = {side: Named(code=code.replace("_", "-"), name=name_of(code)) for side, code in sides.items()}
    return FrontendSettings(suggestions=not service.settings.read_only, language=language)


@router.get("/spec")
async def spec(request: Request) -> dict[str, Any]:
    """Describe the API under the protocol's name, by which clients such as Dialect know a server that speaks it."""
    description: dict[str, Any] = request.app.openapi()
    return description | {"info": description["info"] | {"title": "LibreTranslate"}}


@router.get("/health")
async def health() -> dict[str, str]:
    """Answer, if the server is up."""
    return {"status": "ok"}
