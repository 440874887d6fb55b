"""The product's settings, with an extractor that raises on the word "quokka"."""

from semmed.settings import *  # noqa: F403
from summarizer.linking.linker import Linker

_link = Linker.link


def _fussy(linker, text, *more):
    if "quokka" in text:
        raise IndexError("an invented fault")
    return _link(linker, text, *more)


Linker.link = _fussy
