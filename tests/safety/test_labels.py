"""Choosing a drug's label, keeping it, and what is said when there is none."""

import io
import json
from base64 import b64decode
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from semmed.labels import client, limits
from semmed.labels.label import Label
from semmed.labels.lookup import drug_named, look_up
from semmed.labels.models import Lookup, Request
from semmed.labels.names import is_substance_of
from summarizer.errors import SemMedError
from summarizer.records import Concept
from tests.safety.openfda import product

BOX = "WARNING: FETAL TOXICITY Stop it as soon as pregnancy is found. It harms the kidneys."


def of(name, **options):
    return look_up(drug_named(name), **options)


@pytest.mark.parametrize(
    "other",
    [
        product("ENALAPRIL MALEATE", "HYDROCHLOROTHIAZIDE"),
        product("ENALAPRIL MALEATE", "FELODIPINE", generic="PRESSURE RELIEF"),
        product("ENALAPRIL", generic="ENALAPRIL AND FELODIPINE"),
        product("ENALAPRIL", route="OPHTHALMIC"),
        product("ENALAPRIL", approved=False),
        product("ENALAPRIL GLUCURONIDE"),
    ],
)
def test_no_label_is_better_than_another_products(openfda, other):
    openfda.labels = [other]
    safety = of("enalapril")
    assert (safety.label, safety.problem) == (None, "")
    assert "does not mean that it is safe" in safety.remark
    Lookup.objects.all().delete()
    openfda.labels.append(product("ENALAPRIL MALEATE", brand="Right", day="20010101"))
    assert of("enalapril").label.product == "Right (enalapril maleate)"


def test_a_prescription_label_with_its_box_comes_before_newer_ones(openfda):
    openfda.labels = [
        *[product("IBUPROFEN", otc=True)] * 6,
        *[product("IBUPROFEN")] * 6,
        product("IBUPROFEN", boxed_warning=BOX, day="20190101"),
        product("IBUPROFEN", route="TOPICAL"),
    ]
    safety = of("ibuprofen")
    assert (safety.label.boxed_title, safety.label.date) == ("FETAL TOXICITY", "2019-01-01")
    assert "other routes (topical)" in safety.remark


def test_the_commonest_route_speaks_for_the_drug(openfda):
    inhaled = product("ALBUTEROL SULFATE", route="RESPIRATORY (INHALATION)")
    openfda.labels = [product("ALBUTEROL SULFATE"), inhaled, inhaled]
    assert of("salbutamol").label.route == "RESPIRATORY (INHALATION)"


def test_an_over_the_counter_label_says_what_it_cannot_show(openfda):
    openfda.labels = [product("ASPIRIN", otc=True, do_not_use="Do not use with ulcers")]
    safety = of("aspirin")
    assert safety.label.contraindications == "Do not use with ulcers"
    assert "a prescription form may have one" in safety.remark


@pytest.mark.parametrize(
    ("name", "type", "substance", "same"),
    [
        ("Atorvastatin", "phsu", "ATORVASTATIN CALCIUM TRIHYDRATE", True),
        ("Quetiapine Fumarate", "phsu", "QUETIAPINE", True),
        ("Valproic Acid", "phsu", "DIVALPROEX SODIUM", True),
        ("Potassium Chloride", "phsu", "POTASSIUM CHLORIDE", True),
        ("Potassium Chloride", "phsu", "POTASSIUM CITRATE", False),
        ("Calcium", "elii", "CALCIUM ACETATE", False),
        ("Insulin", "horm", "INSULIN GLARGINE", False),
        ("Estradiol", "horm", "ETHINYL ESTRADIOL", False),
        ("Interferon-α", "imft", "INTERFERON", False),
    ],
)
def test_a_salt_is_the_drug_and_a_relative_is_not(name, type, substance, same):
    assert is_substance_of(Concept("X:1", name, type), substance) is same


@pytest.mark.parametrize(
    ("sections", "said"),
    [
        (
            {"boxed_warning": BOX, "pregnancy": "Few data exist on pregnant women."},
            ("Boxed warning", "Stop it as soon as pregnancy is found."),
        ),
        (
            {"pregnancy": "8.1 Pregnancy A registry follows pregnancies. It may harm a fetus."},
            ("Pregnancy", "It may harm a fetus."),
        ),
        (
            {"use_in_specific_populations": "8.1 Pregnancy It may harm a fetus. 8.2 Lactation No."},
            ("Pregnancy", "It may harm a fetus."),
        ),
        (
            {"warnings_and_cautions": "Rash: stop it (5.1) Fetal harm: avoid it (5.2) Falls"},
            ("Warnings", "Fetal harm: avoid it"),
        ),
        ({"contraindications": "4 CONTRAINDICATIONS None."}, None),
    ],
)
def test_the_gravest_word_on_pregnancy_is_quoted(sections, said):
    assert Label.from_openfda(product("X", **sections), "ORAL").on_pregnancy == said


def test_a_label_is_asked_for_once_a_week_and_outlasts_an_outage(openfda):
    openfda.labels = [product("WARFARIN SODIUM", boxed_warning=BOX)]
    first = of("warfarin"), of("digoxin")
    asked = len(openfda.requests)
    assert (of("warfarin"), of("digoxin")) == first
    assert len(openfda.requests) == asked
    Lookup.objects.update(checked=timezone.now() - timedelta(days=8))
    openfda.fault = 500, b"down"
    later = of("warfarin")
    assert later.label == first[0].label
    assert "HTTP 500" in later.problem


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ((404, b"<h1>Not here</h1>"), "SEMMED_OPENFDA_URL"),
        ((403, b"no"), "SEMMED_OPENFDA_API_KEY"),
        ((429, b"slow down"), "limit"),
        ((200, b"<h1>Sign in to the hotel's network</h1>"), "could not be read"),
        ((200, {"results": "none"}), "could not be read"),
        ((200, {"results": [{"other": 1}]}), "lacks"),
    ],
)
def test_a_failure_is_never_kept_as_no_label(openfda, fault, cause):
    openfda.fault = fault
    safety = of("warfarin")
    assert cause in safety.problem
    assert "not been checked" in safety.remark
    assert not Lookup.objects.exists()


def test_marks_rest_after_a_failure_but_an_opened_drug_tries_again(openfda):
    openfda.fault = 500, b""
    of("warfarin", unasked=True)
    openfda.fault = None
    assert of("digoxin", unasked=True).problem
    assert len(openfda.requests) == 1
    assert not of("digoxin").problem


def test_marks_leave_some_of_the_days_requests_for_opened_drugs(openfda, settings):
    earlier = timezone.now() - timedelta(hours=1)
    Request.objects.bulk_create(Request(sent=earlier) for _ in range(limits.A_DAY - 1))
    assert "limit" in of("warfarin", unasked=True).problem
    assert not of("warfarin").problem
    assert "limit" in of("digoxin").problem
    assert len(openfda.requests) == 1
    settings.OPENFDA_API_KEY = "secret"
    assert not of("digoxin").problem
    sent = openfda.requests[-1]
    assert b64decode(sent.headers["Authorization"].split()[1]) == b"secret:"
    assert "secret" not in sent.path


def test_the_minutes_limit_holds_with_a_key_too(openfda, settings):
    settings.OPENFDA_API_KEY = "secret"
    Request.objects.bulk_create(Request(sent=timezone.now()) for _ in range(limits.A_MINUTE))
    assert "limit" in of("warfarin").problem
    assert not openfda.requests


def test_the_probe_asks_afresh(openfda):
    with pytest.raises(SemMedError, match="no label for warfarin"):
        client.probe()
    openfda.labels = [product("WARFARIN SODIUM")]
    assert "warfarin" in client.probe()


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("statins", "a class of drugs"),
        ("asthma", "not a drug"),
        ("warfrin", "did you mean Warfarin"),
        ("a\0b", "no drug's name"),
        ("", "no drug's name"),
    ],
)
def test_what_is_not_one_drug_is_refused(vocabulary, name, message):
    with pytest.raises(SemMedError, match=message):
        drug_named(name)


@pytest.fixture
def command(openfda, monkeypatch):
    # The tests' database is migrated already, and inside a transaction.
    monkeypatch.setattr("semmed.installation.migrate", lambda: None)
    return io.StringIO()


def test_the_command_prints_the_labels_own_words(openfda, command):
    openfda.labels = [product("METFORMIN HYDROCHLORIDE", boxed_warning=BOX + "\x1b[2J")]
    call_command("label", "Glucophage", stdout=command)
    text = " ".join(command.getvalue().split())
    assert BOX in text
    assert "oral · label of 2024-05-01 https://dailymed.nlm.nih.gov/" in text
    assert "\x1b" not in text


def test_with_no_service_the_command_still_tells_of_withdrawal(command, settings, monkeypatch):
    settings.OPENFDA_URL = "off"
    drug = Concept("MESH:D000077288", "Troglitazone", "phsu")
    monkeypatch.setattr("semmed.labels.management.commands.label.drug_named", lambda _: drug)
    with pytest.raises(SemMedError, match="switched off"):
        call_command("label", "troglitazone", format="json", stdout=command)
    printed = json.loads(command.getvalue())
    assert printed["withdrawn"] == {"forms": "", "source": "21 CFR 216.24"}
    assert printed["label"] is None
