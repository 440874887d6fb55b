import pytest
from django.conf import settings


@pytest.fixture(scope="session")
def vocabulary():
    """The small invented vocabulary, installed in the tests' home."""
    from summarizer.vocabulary import Vocabulary
    from tests.invented import build_vocabulary

    build_vocabulary(settings.VOCABULARY_DIR)
    return Vocabulary.open(settings.VOCABULARY_DIR)


@pytest.fixture(scope="session")
def real_vocabulary():
    from summarizer.errors import SemMedError
    from summarizer.vocabulary import Vocabulary

    try:
        return Vocabulary.open(settings.INSTALLED_HOME / "vocabulary")
    except SemMedError as error:
        pytest.skip(str(error))
