"""The application: the guard, the routes, and the page."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from bkb.server import api, discovery, file_translation, libretranslate, refusals
from bkb.server.documents import routes as documents
from bkb.server.documents.library import Library
from bkb.server.downloads import Downloads
from bkb.server.guard import Guard
from bkb.server.service import Service
from bkb.server.settings import Settings
from sstc import Translator

_PAGE = Path(__file__).with_name("page")


def create_app(translator: Translator, settings: Settings) -> FastAPI:
    service = Service(translator, settings)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with closing(service):
            yield

    app = FastAPI(
        title="bkb serve",
        summary="Example-based machine translation from a bilingual knowledge bank.",
        version=version("sstc-mt"),
        lifespan=lifespan,
        responses=refusals.DOCUMENTED,
        generate_unique_id_function=lambda route: route.name,
        docs_url=None,  # Both of these pages load their scripts from the internet.
        redoc_url=None,
    )
    app.state.service, app.state.downloads, app.state.library = service, Downloads(), Library(service)
    app.add_middleware(Guard, settings=settings)
    refusals.explain_refusals(app)
    for routes in (libretranslate, file_translation, discovery, api, documents):
        app.include_router(routes.router)

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def workbench() -> FileResponse:
        return FileResponse(_PAGE / "index.html")

    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which browsers will not run.
    app.mount("/page", StaticFiles(directory=_PAGE))
    return app
