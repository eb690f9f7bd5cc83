"""Whatever is refused gets the same kind of answer: ``{"error": "what is wrong, and what to do"}``."""

from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from sstc import BankError, SSTCError
from sstc.checks.screening import REMEDIES, UnfitError


class Refusal(BaseModel):
    error: str
    insist: str | None = Field(None, description="The field by which the workbench's routes take it all the same.")


DOCUMENTED: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Refusal, "description": "The request is faulty, over a limit or not allowed."},
    503: {"model": Refusal, "description": "The bank cannot be read or changed, as when the disk is full."},
}


def refusal(status: int, reason: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"error": reason.encode(errors="replace").decode()}, status, headers)


def reason_for(error: SSTCError) -> str:
    """Without any advice on a command's flags."""
    return f"{error.cause} {REMEDIES[error.fault].mend}" if isinstance(error, UnfitError) else error.message


def explain_refusals(app: FastAPI) -> None:
    for kind in (HTTPException, RequestValidationError, SSTCError, ClientDisconnect):
        app.add_exception_handler(kind, _explained)


async def _explained(request: Request, error: Exception) -> JSONResponse:
    match error:
        case HTTPException():
            return refusal(error.status_code, error.detail, error.headers)
        case RequestValidationError():
            return refusal(400, _reason(error.errors()[0]))
        case UnfitError():
            refused = Refusal(error=reason_for(error), insist=REMEDIES[error.fault].option)
            return JSONResponse(refused.model_dump(exclude_none=True), 400)
        case BankError():
            return refusal(503, error.message)
        case SSTCError():
            return refusal(400, error.message)
    return refusal(400, str(error))


def _reason(fault: Mapping[str, Any]) -> str:
    """``rows.2.source: String should have at most 10000 characters.``"""
    if fault["type"] == "json_invalid" or isinstance(fault.get("input"), bytes):
        return "the body is not JSON. Send a JSON object, with Content-Type: application/json."
    place = ".".join(str(step) for step in fault["loc"] if step not in ("body", "query"))
    return f"{place or 'the body':.100}: {fault['msg'].removeprefix('Value error, ')}."
