from django.urls import path
from django.views.generic import TemplateView

app_name = "web"
urlpatterns = [
    path("", TemplateView.as_view(template_name="base.html"), name="ask"),
    path("history/", TemplateView.as_view(template_name="base.html"), name="history"),
]
