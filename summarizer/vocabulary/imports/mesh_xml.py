"""NLM's MeSH in XML: descriptors and supplementary records, from files or downloaded."""

import re
import shutil
import urllib.request
from collections.abc import Iterator
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError

from summarizer.errors import SemMedError
from summarizer.files import opening, safe_xml
from summarizer.files.safe_xml import Element
from summarizer.vocabulary.imports.skipped import Skipped
from summarizer.vocabulary.sources.mesh import MeshRecord

URL = "https://nlmpubs.nlm.nih.gov/projects/mesh/MESH_FILES/xmlmesh/"
_RECORDS = {"mesh-descriptors": "DescriptorRecord", "mesh-supplements": "SupplementalRecord"}
_FIELDS = {"mesh-descriptors": "Descriptor", "mesh-supplements": "SupplementalRecord"}
_ID = re.compile(r"[CD]\d{6,9}")
_TIMEOUT = 60


def kind_of(path: Path) -> str:
    with opening.opened(path) as stream:
        start = opening.head(stream)
        for kind, record in _RECORDS.items():
            if f"<{record}Set" in start:
                return kind
        raise SemMedError(
            "not MeSH's descriptors or supplementary records in XML; give a file such as "
            "desc2026.gz or supp2026.xml, unzipped if it is a .zip"
        )


def read_mesh(path: Path, kind: str, skipped: Skipped) -> Iterator[MeshRecord]:
    tag, field = _RECORDS[kind], _FIELDS[kind]
    with opening.opened(path) as stream:
        for element in safe_xml.elements(stream, [tag], [f"{tag}Set"]):
            id = safe_xml.text_of(element.find(f"{field}UI"))
            name = safe_xml.text_of(element.find(f"{field}Name/String"))
            if _ID.fullmatch(id) and name:
                yield _record(element, id, name)
            else:
                skipped.add("no MeSH id or no name", safe_xml.line_of(element))


def _record(element: Element, id: str, name: str) -> MeshRecord:
    terms = dict.fromkeys(_texts(element, "ConceptList/Concept/TermList/Term/String"))
    return MeshRecord(
        id=f"MESH:{id}",
        name=name,
        terms=[term for term in terms if term != name],
        trees=_texts(element, "TreeNumberList/TreeNumber"),
        headings=_referred(element, "HeadingMappedToList"),
        actions=_referred(element, "PharmacologicalActionList"),
        see_also=_referred(element, "SeeRelatedList"),
    )


def _texts(element: Element, path: str) -> list[str]:
    return [text for found in element.iterfind(path) if (text := safe_xml.text_of(found))]


def _referred(element: Element, list_name: str) -> list[str]:
    ids = _texts(element, f"{list_name}/*/DescriptorReferredTo/DescriptorUI")
    return list(dict.fromkeys(f"MESH:{id.lstrip('*')}" for id in ids))


def download(base_url: str, name: str, folder: Path) -> Path | None:
    """The file, or None if the server has none of that name."""
    url = f"{base_url.rstrip('/')}/{name}"
    if not url.startswith(("https://", "http://")):
        raise SemMedError(f"{base_url} is not a web address; give files on this machine by path")
    path = folder / name
    try:
        with urllib.request.urlopen(url, timeout=_TIMEOUT) as reply, path.open("wb") as file:
            # NLM answers for a missing file with 200 and a web page.
            if (signature := reply.read(2)) != b"\x1f\x8b":
                return None
            file.write(signature)
            shutil.copyfileobj(reply, file)
    except (OSError, HTTPException, ValueError) as error:
        if isinstance(error, HTTPError) and error.code == 404:
            return None
        raise SemMedError(
            f"cannot download {url} ({getattr(error, 'reason', error)}); try again, or fetch it "
            "another way and run `semmed vocabulary mesh FILE...`"
        ) from error
    return path
