from django.contrib.auth import views as auth
from django.urls import include, path

from semmed.health import health

urlpatterns = [
    path("health", health, name="health"),
    path("accounts/login/", auth.LoginView.as_view(), name="login"),
    path("accounts/logout/", auth.LogoutView.as_view(), name="logout"),
    path("accounts/password/", auth.PasswordChangeView.as_view(success_url="/"), name="password"),
    path("imports/", include("semmed.imports.urls")),
    path("digests/", include("semmed.digests.urls")),
    path("", include("semmed.web.urls")),
]
