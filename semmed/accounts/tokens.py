"""API tokens. Only their digests are kept, so neither the database nor a backup gives one away."""

import hashlib
import secrets

from django.contrib.auth.models import User
from django.utils import timezone

from semmed.models import ApiToken
from summarizer.errors import SemMedError

MAX_NAME_LENGTH = 100


def issue(owner: User, name: str) -> str:
    """The new token, which cannot be shown again."""
    name = " ".join(name.split())
    if not (0 < len(name) <= MAX_NAME_LENGTH and name.isprintable()):
        raise SemMedError(f"Name the token after its use, in up to {MAX_NAME_LENGTH} characters.")
    token = f"semmed_{secrets.token_urlsafe(32)}"
    _, new = ApiToken.objects.get_or_create(
        owner=owner, name=name, defaults={"digest": _digest(token)}
    )
    if not new:
        raise SemMedError(f"There is a token called “{name}”; revoke it, or choose another name.")
    return token


def revoke(owner: User, name: str) -> None:
    if not (name.isprintable() and ApiToken.objects.filter(owner=owner, name=name).delete()[0]):
        raise SemMedError(f"There is no token called {name!r}; it may be revoked already.")


def user_of(token: str) -> User | None:
    rows = ApiToken.objects.filter(digest=_digest(token), owner__is_active=True)
    if not (found := rows.select_related("owner").first()):
        return None
    # By the day, so that reading does not mean writing.
    if found.last_used != (today := timezone.now().date()):
        rows.update(last_used=today)
    return found.owner


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
