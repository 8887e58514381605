from datetime import UTC, datetime

import pytest
from pydantic_ai.messages import ModelResponse, TextPart

from bot.conversation.prompts import prompt
from bot.conversation.replies import usable
from storage.tables.people import Person


def shown(text):
    return usable(ModelResponse([TextPart(text)], provider_details={"finish_reason": "stop"})).text


@pytest.mark.parametrize("is_dm", [True, False])
def test_a_heading_copied_from_the_prompt_is_left_out(is_dm):
    ada = Person(team_id="T1", user_id="U1", name="Ada", tz="UTC")
    assert shown(prompt("It is Paris.", ada, datetime(2027, 1, 5, tzinfo=UTC), is_dm=is_dm)) == "It is Paris."


@pytest.mark.parametrize("text", ["[x] Buy milk", "The log says [Tue 05 Jan 2027, 00:00] started."])
def test_other_brackets_stay(text):
    assert shown(text) == text
