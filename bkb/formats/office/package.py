"""The zip that an office document is. Parts that are not changed are copied byte for byte."""

import io
import posixpath
import shutil
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from lxml import etree

from bkb.formats.archives import check_packing
from bkb.formats.files import File
from bkb.formats.signatures import PASSWORD
from bkb.formats.syntax.markup import Element, root_name
from sstc.errors import InputError

MAX_UNPACKED_BYTES = 1_000_000_000
MAX_PART_BYTES = 100_000_000  # Of XML that is parsed.

_IS_ENCRYPTED = 0x1


class Relationship(NamedTuple):
    kind: str  # The end of its type, such as "footnotes", which is the same in strict and transitional files.
    part: str


class Package:
    def __init__(self, file: File) -> None:
        self._file, self._changed, content = file, dict[str, bytes](), file.content()
        with self._unpacking():
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        members = self._zip.infolist()
        self._members = {_key(member.filename): member for member in members}
        if (size := sum(member.file_size for member in members)) > MAX_UNPACKED_BYTES:
            raise file.error(f"the file unpacks to over the limit of {MAX_UNPACKED_BYTES // 10**6:,} MB. Split it.")
        check_packing(file, len(content), size, "If you trust it, open it and save it again in smaller parts.")
        if any(member.flag_bits & _IS_ENCRYPTED for member in members):
            raise file.error(PASSWORD)
        if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
            raise self.damaged("it is packed in an unusual way")

    def __contains__(self, part: str) -> bool:
        return _key(part) in self._members

    @cached_property
    def parts(self) -> list[str]:
        return [member.filename for member in self._members.values()]

    def content(self, part: str) -> bytes:
        if part not in self:
            raise self.damaged(f"it lacks {part}")
        if self._members[_key(part)].file_size > MAX_PART_BYTES:
            raise self._file.error(f"its part {part} is over the limit of {MAX_PART_BYTES // 10**6} MB. Split it.")
        with self._unpacking():
            return self._changed.get(_key(part)) or self._zip.read(self._members[_key(part)])

    def parsed(self, part: str) -> Element:
        try:
            root = etree.fromstring(self.content(part), etree.XMLParser(resolve_entities=False, no_network=True))
        except etree.XMLSyntaxError as error:
            raise self.damaged(f"{part} is not well-formed XML at line {error.lineno}") from None
        if next(root.iter(etree.Entity), None) is not None:
            raise self.damaged(f"{part} has entities, which are not read")
        return root

    def root_name(self, part: str) -> str:
        return root_name(File.holding(self.content(part), part), None)

    def replace(self, part: str, root: Element) -> None:
        tree = root.getroottree()
        standalone = ' standalone="yes"' * bool(tree.docinfo.standalone)
        declaration = f'<?xml version="1.0" encoding="UTF-8"{standalone}?>\n'
        self._changed[_key(part)] = declaration.encode() + etree.tostring(tree, encoding="UTF-8", xml_declaration=False)

    def relationships(self, part: str) -> dict[str, Relationship]:
        """Those from a part to others that the package has, by their ids. The package's own are those of ``""``."""
        folder, name = posixpath.split(part)
        listing, found = posixpath.join(folder, "_rels", f"{name}.rels"), {}
        for element in self.parsed(listing).iterchildren("{*}Relationship") if listing in self else ():
            target = posixpath.normpath(posixpath.join("/", folder, element.get("Target", "").replace("\\", "/")))
            if element.get("TargetMode") != "External" and target in self:
                kind = element.get("Type", "").rpartition("/")[2]
                found[element.get("Id", "")] = Relationship(kind, target.lstrip("/"))
        return found

    def related(self, part: str, *kinds: str) -> list[str]:
        """In the order of `kinds`."""
        found = self.relationships(part).values()
        return [other for wanted in kinds for kind, other in sorted(found) if kind == wanted]

    def related_by(self, part: str, elements: Iterable[Element]) -> list[tuple[Element, str]]:
        """The parts that some of a part's elements refer to, such as the slides in their order."""
        found = self.relationships(part)
        ids = ((each, str(value)) for each in elements for name, value in each.items() if str(name).endswith("}id"))
        return [(element, found[value].part) for element, value in ids if value in found]

    def packed(self) -> bytes:
        """The same input gives the same bytes."""
        with self._unpacking(), zipfile.ZipFile(output := io.BytesIO(), "w") as packed:
            for old in map(self._zip.getinfo, dict.fromkeys(self._zip.namelist())):
                new = zipfile.ZipInfo(old.filename, old.date_time)
                new.compress_type, new.external_attr = old.compress_type, old.external_attr
                new.create_system = old.create_system
                if (key := _key(old.filename)) in self._changed:
                    packed.writestr(new, self._changed[key])
                else:
                    with self._zip.open(old) as source, packed.open(new, "w") as target:
                        shutil.copyfileobj(source, target)
        return output.getvalue()

    def damaged(self, cause: str) -> InputError:
        return self._file.error(
            f"this is not a whole office document ({cause}). Open it in its own program and save it again, "
            "or get another copy."
        )

    @contextmanager
    def _unpacking(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
            raise self.damaged("it is no zip, or a damaged one") from None


def _key(part: str) -> str:
    """The names of parts are compared without regard to case."""
    return unquote(part).replace("\\", "/").lstrip("/").lower()
