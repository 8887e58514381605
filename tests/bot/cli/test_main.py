import json
import logging
from urllib.parse import parse_qs, urlsplit

import pytest
import yaml
from typer.testing import CliRunner

from bot.cli.main import app
from bot.manifest import load_manifest


@pytest.fixture(autouse=True)
def _logging_is_left_alone(monkeypatch):
    monkeypatch.setattr(logging, "basicConfig", lambda **_: None)


def cellbot(*arguments, lines=None):
    return CliRunner().invoke(app, arguments, input=lines)


def test_the_manifest_is_printed_with_a_link_that_holds_it():
    output = cellbot("manifest").stdout
    link = urlsplit(output.split()[-1])
    assert yaml.safe_load(output) == json.loads(parse_qs(link.query)["manifest_json"][0]) == load_manifest()


@pytest.mark.parametrize(
    "url", ["https://bot.example", "https://bot.example/", "https://bot.example/slack/events"]
)
def test_with_a_url_every_request_goes_to_the_events_route(url):
    manifest = yaml.safe_load(cellbot("manifest", "--url", url).stdout)
    settings = manifest["settings"]
    urls = {command["url"] for command in manifest["features"]["slash_commands"]}
    urls |= {settings["interactivity"]["request_url"], settings["event_subscriptions"]["request_url"]}
    assert (urls, settings["socket_mode_enabled"]) == ({"https://bot.example/slack/events"}, False)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["manifest", "--url", "bot.example"], "https://"),
        (["run"], "SLACK_APP_TOKEN is not set"),
        (["run", "--http"], "SLACK_SIGNING_SECRET is not set"),
        (["probe", "when"], "either a TEXT"),
    ],
)
def test_a_refusal_is_one_message_and_a_failing_status(arguments, cause):
    result = cellbot(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


@pytest.mark.parametrize("typed", ["help", "storm help", "help storm", "export HELP", "probe when help"])
def test_every_command_answers_help(typed):
    asked_with_the_flag = cellbot(*typed.lower().replace("help", "").split(), "--help")
    result = cellbot(*typed.split())
    assert (result.exit_code, result.stdout) == (0, asked_with_the_flag.stdout)


def test_help_among_other_words_is_text():
    assert json.loads(cellbot("probe", "when", "help", "Kim", "tomorrow").stdout)["rest"] == "help Kim"


def test_a_bad_line_gives_an_error_and_the_run_goes_on():
    good = json.dumps(
        {"text": "tomorrow", "now": "2027-05-04T10:00:00+02:00", "tz": "Europe/Rome", "note": 1}
    )
    lines = (
        b"\xef\xbb\xbf"
        + f'{good}\r\n{{oops\n[1]\n\n{{"text": 5}}\n'.encode()
        + b"\xff\xfe\xfd\n"
        + good.encode()
    )
    answers = [
        json.loads(line) for line in cellbot("probe", "when", "--jsonl", lines=lines).stdout.splitlines()
    ]
    assert [answer.get("at") for answer in answers] == [
        "2027-05-05T09:00:00+02:00",
        *[None] * 4,
        answers[0]["at"],
    ]
    assert all(answer["error"] for answer in answers[1:5])
