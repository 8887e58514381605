import json
import logging

from bot.logs import SafeFormatter


def line(message, error=None, **extra):
    record = logging.makeLogRecord({"msg": message, "levelname": "ERROR", "name": "bot.x", **extra})
    record.exc_info = error and (type(error), error, error.__traceback__)
    return SafeFormatter("json", ["plain-looking-key"]).format(record)


def test_a_line_is_json_with_its_details():
    assert (
        json.loads(line("Sent", letter=7)).items()
        >= {"message": "Sent", "level": "error", "letter": 7}.items()
    )


def test_keys_and_passwords_are_hidden():
    logged = line("xoxb-1-abc xapp-1-def plain-looking-key postgresql://me:pw@db wss://s/link?ticket=t-1")
    assert json.loads(logged)["message"] == (
        "[secret] [secret] [secret] postgresql://[secret]@db wss://s/link?ticket=[secret]"
    )


def test_an_exception_gives_its_type_and_place_but_not_the_text_that_it_quotes():
    try:
        int("my private promise")
    except ValueError as error:
        logged = line(f"Failed to run listener function (error: {error})", error, name="slack_bolt.AsyncApp")
    assert "private promise" not in logged
    assert "ValueError" in logged
    assert "test_logs.py" in logged


def test_what_asyncio_and_warnings_quote_is_left_out():
    for message in (
        "Task exception was never retrieved\nfuture: <Task finished exception=ValueError('private promise')>",
        "Exception in callback note('private promise')",
        "main.py:1: UserWarning: Expected `int` [input_value='private promise']",
    ):
        assert "private promise" not in line(message)
