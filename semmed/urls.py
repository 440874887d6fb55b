from django.contrib.auth import views as auth
from django.urls import include, path

from semmed.accounts.passwords import LoginView
from semmed.accounts.views import token_list
from semmed.health import health

handler404 = "semmed.refusals.not_found"
handler500 = "semmed.refusals.server_error"

urlpatterns = [
    path("health", health, name="health"),
    path("accounts/login/", LoginView.as_view(), name="login"),
    path("accounts/logout/", auth.LogoutView.as_view(), name="logout"),
    path("accounts/password/", auth.PasswordChangeView.as_view(success_url="/"), name="password"),
    path("accounts/tokens/", token_list, name="tokens"),
    path("imports/", include("semmed.imports.urls")),
    path("digests/", include("semmed.digests.urls")),
    path("", include("semmed.web.urls")),
]
