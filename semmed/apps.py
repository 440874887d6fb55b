from importlib import import_module

from django.apps import AppConfig


class SemMedConfig(AppConfig):
    name = "semmed"

    def ready(self) -> None:
        import_module("semmed.checks")
