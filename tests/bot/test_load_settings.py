import os
from pathlib import Path
from unittest.mock import patch

import pytest

from bot.load_settings import load_settings
from cells.kit.errors import Refusal

FILE = Path("cellbot.toml")


@pytest.fixture(autouse=True)
def _environment_is_put_back():
    with patch.dict(os.environ):
        yield


def test_every_setting_is_optional(tmp_path):
    settings = load_settings()
    assert settings.model is None
    assert settings.database_url.startswith("sqlite:///")


def test_the_environment_overrides_the_file_key_by_key(monkeypatch):
    FILE.write_text('model = "a/one"\n[storm]\njudge = "a/file"\nmax_tokens = 300\n')
    Path(".env").write_text("\ufeffCELLBOT_MODEL=ollama/dotenv\r\nCELLBOT_STORM__JUDGE=a/dotenv\r\n")
    monkeypatch.setenv("CELLBOT_STORM__JUDGE", "a/variable")
    settings = load_settings()
    assert (settings.model, settings.storm.judge, settings.storm.max_tokens) == (
        "ollama/dotenv",
        "a/variable",
        300,
    )


@pytest.mark.parametrize("value", ["a/x, a/y", '["a/x", "a/y"]'])
def test_a_list_in_the_environment_may_be_plain_or_json(monkeypatch, value):
    monkeypatch.setenv("CELLBOT_STORM__LINEUP", value)
    assert load_settings().storm.lineup == ("a/x", "a/y")


def test_a_list_in_the_file_may_be_text_with_commas():
    FILE.write_text('[storm]\nlineup = "a/x, a/y"')
    assert load_settings().storm.lineup == ("a/x", "a/y")


def test_a_provider_can_come_from_the_environment_alone(monkeypatch):
    monkeypatch.setenv("CELLBOT_PROVIDERS__MY_GPU__BASE_URL", "http://127.0.0.1:1/v1")
    monkeypatch.setenv("CELLBOT_PROVIDERS__MY_GPU__API_KEY_ENV", "CELLBOT_GPU_KEY")
    monkeypatch.setenv("CELLBOT_PROVIDERS__MY_GPU__EFFORT_LEVELS", "low,high")
    monkeypatch.setenv("CELLBOT_GPU_KEY", "hunter2")
    provider = load_settings().providers["my_gpu"]
    assert (provider.api_key_env, provider.effort_levels) == ("CELLBOT_GPU_KEY", ("low", "high"))


def test_a_named_file_saved_on_windows_is_read(monkeypatch):
    Path("other.toml").write_bytes(b'\xef\xbb\xbfmodel = "ollama/b"\r\n')
    monkeypatch.setenv("CELLBOT_CONFIG", "other.toml")
    assert load_settings().model == "ollama/b"


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ('modle = "a/b"', "modle is not a setting. The nearest is model"),
        ("[strom]\njudge = 'a'", "The nearest is storm"),
        ("[storm]\nmax_token = 300", "The nearest is storm.max_tokens"),
        ("max_tokens = 300", "The nearest is storm.max_tokens"),
        ("[providers.a]\nbaseurl = 'http://x'", "The nearest is providers.a.base_url"),
        ("[storm]\nmax_tokens = 10", "storm.max_tokens = 10: .*256"),
        ("model = 'opnai/gpt-5'", "The nearest is openai/gpt-5"),
        ("model = 'gpt-5'", "provider/model.*anthropic, google"),
        ("log_format = 'jsn'", "The nearest is 'json'"),
        ("database_url = 'mysql://me:hunter2@db/x'", "database_url: write it as"),
        ("model = “a/b”", "line 1.*straight quotes"),
        ("[providers.a]\napi_key = 'hunter2'", "api_key_env"),
        ("[effortless]\ntypesafe_key = 'hunter2'", "TYPESAFE_API_KEY"),
        ("[slack]\nbot_token = 'hunter2'", "SLACK_BOT_TOKEN"),
        ("SLACK_APP_TOKEN = 'hunter2'", "set SLACK_APP_TOKEN"),
        ("[providers.a]\nbase_url = 'http://x'\napi_key_env = 'sk-hunter2'", "api_key_env"),
    ],
)
def test_a_fault_in_the_file_is_named_and_no_secret_is_repeated(content, named):
    FILE.write_text(content)
    with pytest.raises(Refusal, match=named) as refusal:
        load_settings()
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("variable", "value", "named"),
    [
        ("CELLBOT_MODLE", "a/b", "The nearest is CELLBOT_MODEL"),
        ("CELLBOT_STORM_JUDGE", "a/b", "The nearest is CELLBOT_STORM__JUDGE"),
        ("CELLBOT_PORT", "eighty", "port = 'eighty'"),
        ("CELLBOT_CONFIG", "missing.toml", "missing.toml: No such file"),
    ],
)
def test_a_fault_in_the_environment_is_named(monkeypatch, variable, value, named):
    monkeypatch.setenv(variable, value)
    with pytest.raises(Refusal, match=named):
        load_settings()
