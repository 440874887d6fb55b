from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from semmed import access
from semmed.accounts import tokens
from semmed.models import ApiToken
from summarizer.errors import SemMedError


@require_http_methods(["GET", "HEAD", "POST"])
def token_list(request: HttpRequest) -> HttpResponse:
    if not (owner := access.owner_of(request)):
        raise Http404
    if request.method != "POST":
        context = {"tokens": ApiToken.objects.filter(owner=owner)}
        return render(request, "registration/tokens.html", context)
    try:
        if name := request.POST.get("revoke"):
            tokens.revoke(owner, name)
            messages.info(request, f"Revoked “{name}”.")
        else:
            token = tokens.issue(owner, request.POST.get("name", ""))
            messages.success(request, f"Copy this token now; it is not shown again: {token}")
    except SemMedError as error:
        messages.error(request, str(error))
    return redirect("tokens")
