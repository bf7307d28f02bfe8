import logging

import pytest
from hypothesis import HealthCheck, settings

import fievre

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def tidy(tmp_path, monkeypatch, caplog):
    """Run in a scratch folder, in English, and fail if a widget's callback raised."""
    monkeypatch.chdir(tmp_path)
    fievre.set_language("en")
    yield
    fievre.set_language("en")
    failures = [r for r in caplog.get_records("call") if r.name == "fievre.widgets"]
    assert not [r.exc_text or r.message for r in failures if r.levelno >= logging.ERROR]
