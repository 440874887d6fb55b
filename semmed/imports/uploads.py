"""Takes files from the page, and loads them in a worker."""

import tempfile
from collections.abc import Sequence
from io import BufferedReader, BytesIO
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from semmed import jobs
from semmed.imports import collections, loading
from semmed.imports.models import Collection, ImportedFile
from semmed.models import Job
from semmed.pubmed import PubMedUnavailableError
from summarizer.errors import SemMedError
from summarizer.files.opening import MEGABYTE

# NLM's files unpack to about ten times their size.
UNPACKED_TIMES = 15
MAX_LOADING = 5


def accept(
    uploads: "Sequence[UploadedFile[bytes]]", name: str, owner: User | None
) -> tuple[Collection, list[str]]:
    """Queues the files, or none of them if one is refused. Names those imported before."""
    if sum(upload.size or 0 for upload in uploads) > settings.MAX_UPLOAD_BYTES:
        raise SemMedError(too_large())
    formats = [
        collections.format_of(BufferedReader(BytesIO(upload.read(MEGABYTE))), str(upload.name))
        for upload in uploads
    ]
    if Collection.objects.filter(owner=owner, state__in=Job.ACTIVE).count() >= MAX_LOADING:
        raise SemMedError(f"{MAX_LOADING} of your imports are loading; wait for one to finish.")
    repeated = []
    with transaction.atomic():
        collection = collections.create(name or _name_for(uploads[0], owner), owner)
        if collection.state in Job.ACTIVE:
            # A second click on Import sends the same files again.
            digests = {collections.fingerprint(upload.chunks(), "")[0] for upload in uploads}
            if digests <= set(collection.files.values_list("digest", flat=True)):
                return collection, []
            raise SemMedError(f"“{collection.name}” is still loading; add to it when it is done.")
        for upload, format in zip(uploads, formats, strict=True):
            upload.seek(0)
            file = collections.add_file(collection, str(upload.name), format, upload.chunks())
            if file.finished:
                repeated.append(str(upload.name))
            elif not file.parts.exists():
                upload.seek(0)
                while data := upload.read(MEGABYTE):
                    file.parts.create(data=data)
        if len(repeated) < len(uploads):
            jobs.enqueue(collection)
    return collection, repeated


def _name_for(upload: "UploadedFile[bytes]", owner: User | None) -> str:
    def start(size: int) -> bytes:
        upload.seek(0)
        return bytes(upload.read(size))

    return collections.unused_name(str(upload.name), start, owner)


def too_large() -> str:
    return (
        f"The upload is larger than {settings.MAX_UPLOAD_BYTES >> 20:,} MB; gzip or split it, "
        "or load it with `semmed import`."
    )


def load_waiting(collection: Collection) -> None:
    """One file's fault does not stop the next. PubMed's does, and leaves the uploads to resume."""
    for file in collection.files.filter(parts__isnull=False).distinct():
        try:
            _load(file)
        except PubMedUnavailableError:
            raise
        except SemMedError:
            if not file.error:
                raise
        file.parts.all().delete()


def _load(file: ImportedFile) -> None:
    with tempfile.TemporaryDirectory(prefix="semmed-upload-") as scratch:
        path = Path(scratch, "upload")
        with path.open("wb") as copy:
            for pk in list(file.parts.order_by("pk").values_list("pk", flat=True)):
                copy.write(file.parts.get(pk=pk).data)
        loading.load(file, path, max_bytes=settings.MAX_UPLOAD_BYTES * UNPACKED_TIMES)
