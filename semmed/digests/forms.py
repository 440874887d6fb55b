import hashlib
from typing import Any

from django import forms

from semmed.digests.models import DigestJob
from semmed.digests.sources import article_id
from summarizer.digest.reading import MAX_BYTES, MAX_CHARACTERS, parse_article
from summarizer.errors import SemMedError
from summarizer.files.opening import MEGABYTE


def as_sentence(message: object) -> str:
    text = str(message).rstrip(".")
    return f"{text[:1].upper()}{text[1:]}."


class ArticleForm(forms.Form):
    id = forms.CharField(
        label="PMCID or PMID",
        required=False,
        max_length=300,
        widget=forms.TextInput({"placeholder": "PMC1234567", "autocomplete": "off"}),
    )
    file = forms.FileField(label="A PDF, JATS or text file", required=False)
    text = forms.CharField(
        label="The article's text",
        required=False,
        widget=forms.Textarea({"rows": 10, "data-limit": MAX_CHARACTERS}),
    )

    def clean_id(self) -> str:
        typed: str = self.cleaned_data["id"]
        found = article_id(typed)
        if typed and not found:
            raise forms.ValidationError(
                "That is neither a PMCID, such as PMC1234567, nor a PMID, such as 21314920."
            )
        return found or ""

    def clean_file(self) -> Any:
        file = self.cleaned_data["file"]
        if file and file.size > MAX_BYTES:
            raise forms.ValidationError(
                f"The file is over the limit of {MAX_BYTES // MEGABYTE} MB; paste its text instead."
            )
        return file

    def clean_text(self) -> str:
        """Read here as well as by the worker, so that a refusal leaves the text in the form."""
        text: str = self.cleaned_data["text"]
        if text:
            try:
                parse_article(text.encode())
            except SemMedError as error:
                raise forms.ValidationError(as_sentence(error)) from None
        return text

    def clean(self) -> None:
        given = sum(bool(value) for value in self.cleaned_data.values())
        if given > 1:
            raise forms.ValidationError("Give only one of an id, a file and pasted text.")
        if not given and not self.errors:
            raise forms.ValidationError("Give an id, choose a file or paste the article's text.")

    def job(self) -> DigestJob:
        wanted, file, text = (self.cleaned_data[name] for name in ("id", "file", "text"))
        if wanted:
            name = f"PMID {wanted}" if wanted.isdecimal() else wanted
            return DigestJob(article_id=wanted, name=name)
        name, content = (file.name, file.read()) if file else ("Pasted text", text.encode())
        return DigestJob(name=name, content=content, checksum=hashlib.sha256(content).hexdigest())
