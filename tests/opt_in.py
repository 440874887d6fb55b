"""Leaves out, rather than skips, the tests that need what an ordinary run does not have."""

from django.conf import settings


def pytest_addoption(parser):
    parser.addoption("--online", action="store_true", help="also test the outside services")


def pytest_collection_modifyitems(config, items):
    asked = {"online": config.getoption("--online"), "servers": settings.TEST_DATABASE_URL}
    left_out = [marker for marker, wanted in asked.items() if not wanted]
    unwanted = {item for item in items if any(map(item.get_closest_marker, left_out))}
    config.hook.pytest_deselected(items=list(unwanted))
    items[:] = [item for item in items if item not in unwanted]
