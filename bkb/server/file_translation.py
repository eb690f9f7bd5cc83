"""LibreTranslate's routes for files: one translates a file, and the other gives the translation."""

import re
from pathlib import PurePosixPath
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from pydantic import BaseModel, Field, WithJsonSchema, field_validator

from bkb.formats.job import Given
from bkb.server import batching, uploads
from bkb.server.downloads import Download, Downloads
from bkb.server.fields import Upload, admitted, documented
from bkb.server.languages import Code, check_pair
from bkb.server.service import Served
from sstc import InputError

router = APIRouter(tags=["LibreTranslate"])

_LONGEST_STEM = 100


async def _downloads_of(request: Request) -> Downloads:
    downloads: Downloads = request.app.state.downloads
    return downloads


_Held = Annotated[Downloads, Depends(_downloads_of)]


class FileTranslation(BaseModel):
    file: Annotated[Upload, WithJsonSchema({"type": "string", "format": "binary"})]
    source: Code = Field(description="A language's code, or `auto`.")
    target: Code
    api_key: str = ""

    @field_validator("file", mode="before")
    @classmethod
    def _is_upload(cls, file: object) -> Upload:
        if not (isinstance(file, Upload) and file.name and file.content):
            raise InputError("send a file that has a name and is not empty, as multipart/form-data")
        return file


class TranslatedFile(BaseModel):
    url: str = Field(serialization_alias="translatedFileUrl")
    warnings: list[str] = Field(description="One for each entry or paragraph that was left untranslated.")


@router.post("/translate_file", openapi_extra=documented(FileTranslation, ["multipart/form-data"]))
async def translate_file(request: Request, service: Served, downloads: _Held) -> TranslatedFile:
    """Translate a catalog, a page or a text, and tell where to fetch it."""
    asked, bank = await admitted(request, service, FileTranslation), service.bank
    check_pair(bank, asked.source, asked.target)
    file = await service.read(uploads.file_of, *asked.file, (bank.source_lang, bank.target_lang))
    change = (await service.read(bank.history))[-1].token
    texts = list(dict.fromkeys(await service.read(uploads.texts_of, file, bank)))
    drafts = dict(zip(texts, await batching.answers(service, texts, 0, lambda result: Given(result.text)), strict=True))

    def draft_of(source: str, context: str) -> Given:
        """A draft that loses a tab, for one, makes the format ask for the parts of its text."""
        return drafts.get((source, context)) or Given(service.translator.translate(source, context=context).text)

    content, warnings = await service.read(uploads.reworded, file, bank, draft_of, uploads.linker(service.translator))
    handle = downloads.add(Download(_name_for(asked.file.name, bank.target_lang), content, change))
    return TranslatedFile(url=str(request.url_for("download_file", handle=handle)), warnings=warnings)


@router.get("/download_file/{handle}", response_class=Response)
async def download_file(handle: str, service: Served, downloads: _Held) -> Response:
    """Give a translated file. Its address stands for the key."""
    download = downloads.get(handle)
    # Erasing gives changes new tokens, and what was erased must not be served.
    if not download or download.change not in {change.token for change in await service.read(service.bank.history)}:
        downloads.discard(handle)
        raise HTTPException(404, "there is no such file, or it is no longer kept. Translate it again.")
    headers = {"Content-Disposition": f'attachment; filename="{download.name}"'}
    return Response(download.content, media_type="application/octet-stream", headers=headers)


def _name_for(source: str, language: str) -> str:
    """``my_notes_ms.txt`` for ``C:\\texts\\my notes.txt``: safe in an address, a header and a folder."""
    path = PurePosixPath(source.replace("\\", "/"))
    return re.sub(r"[^A-Za-z0-9._-]", "_", f"{path.stem[:_LONGEST_STEM]}_{language}{path.suffix}")
