"""Reading a LibreTranslate request, whose fields may come as JSON, as a form or in the address."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar
from urllib.parse import parse_qsl

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json
from starlette.formparsers import MultiPartException, MultiPartParser

from bkb.server import limits
from bkb.server.service import Service
from sstc import InputError

_MAX_FIELDS = 100
_BODY_KINDS = ("application/json", "application/x-www-form-urlencoded", "multipart/form-data")

_Model = TypeVar("_Model", bound=BaseModel)


class Upload(NamedTuple):
    name: str
    content: bytes


class _InMemoryParser(MultiPartParser):
    spool_max_size = limits.BODY_BYTES  # A larger file would go to the folder for temporary files.


async def admitted(request: Request, service: Service, model: type[_Model]) -> _Model:
    """The request's fields, once its key is found right. A field that is null counts as left out."""
    in_body = {name: value for name, value in (await _body(request)).items() if value is not None}
    fields = _form(request.scope["query_string"]) | in_body
    service.check_key(str(fields.get("api_key") or request.headers.get("authorization", "").removeprefix("Bearer ")))
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None


def documented(model: type[BaseModel], kinds: Sequence[str] = _BODY_KINDS) -> dict[str, Any]:
    """What OpenAPI is to say of a body that `admitted` reads."""
    return {"requestBody": {"content": {kind: {"schema": model.model_json_schema()} for kind in kinds}}}


async def _body(request: Request) -> dict[str, Any]:
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if kind == "multipart/form-data":
        return await _multipart(request)
    body = await request.body()
    if kind.endswith("json"):
        return _json(body)
    if body.startswith(b'{"'):
        raise InputError("the body looks like JSON. Send it with Content-Type: application/json.")
    return _form(body)


async def _multipart(request: Request) -> dict[str, Any]:
    try:
        form = await _InMemoryParser(request.headers, request.stream(), max_files=1, max_fields=_MAX_FIELDS).parse()
    except MultiPartException as error:
        raise InputError(f"the form cannot be read. {error.message}") from None
    fields = {
        name: value if isinstance(value, str) else Upload(value.filename or "", await value.read())
        for name, value in form.items()
    }
    await form.close()
    return fields


def _json(body: bytes) -> dict[str, Any]:
    try:
        fields = from_json(body)
    except ValueError as error:
        raise InputError(f"the body is not JSON: {error}.") from None
    if not isinstance(fields, dict):
        raise InputError('the body is not a JSON object. Send one such as {"q": "Open the file"}.')
    return fields


def _form(encoded: bytes) -> dict[str, Any]:
    """Starlette's own reader would put U+FFFD for what is not UTF-8, and that might then be learned."""
    try:
        pairs = parse_qsl(encoded.decode(), keep_blank_values=True, errors="strict", max_num_fields=_MAX_FIELDS)
    except UnicodeError:
        raise InputError("the form is not UTF-8. Encode its fields so.") from None
    except ValueError:
        raise InputError(f"the form has over {_MAX_FIELDS} fields. Send only those that the route takes.") from None
    if sum(name == "q" for name, _ in pairs) > 1:
        raise InputError("q is given more than once. Send several texts as a list in JSON.")
    return dict(pairs)
