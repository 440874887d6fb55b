from django.urls import path

from semmed.imports import views

app_name = "imports"
urlpatterns = [
    path("", views.index, name="index"),
    path("<uuid:pk>/", views.detail, name="collection"),
    path("<uuid:pk>/summarize/", views.summarize, name="summarize"),
    path("<uuid:pk>/resume/", views.resume, name="resume"),
    path("<uuid:pk>/delete/", views.delete, name="delete"),
    path("<uuid:pk>/files/<int:file>/remove/", views.remove_file, name="remove_file"),
    path("<uuid:pk>/prisma.csv", views.counts, name="counts"),
    path("<uuid:pk>/duplicates.csv", views.duplicates, name="duplicates"),
]
