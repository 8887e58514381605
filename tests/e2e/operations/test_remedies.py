"""What only the operator can mend is named in the log and the terminal, and not in Slack."""

import re

import pytest

from cells.kit import remedies
from cells.kit.errors import Refusal
from tests.support.model_server import ModelServer

A_SETTING_OR_FILE = re.compile(
    r"\.toml|\.env|SKILL\.md|\b[A-Z]+_[A-Z_]+\b|\[providers|\[agents|skills_dir|restart"
)


@pytest.fixture(autouse=True)
def nothing_is_logged_yet():
    remedies._log_once.cache_clear()


async def test_with_no_model_slack_gives_the_cause_and_the_log_gives_the_setting(start_bot, ada, caplog):
    bot = await start_bot()
    await ada.command("/hyperactive")
    assert "For whoever runs" not in caplog.text
    for typed in ("/storm Should we ship?", "/storm"):
        assert "none is connected" in (await ada.command(typed)).text
    for typed in (
        "/switchyard skills",
        "/effortless status",
        "/effortless test",
        "/hyperactive token new ci",
    ):
        await ada.command(typed)
    assert not [each for each in ada.messages() if A_SETTING_OR_FILE.search(each.text)]
    assert "CELLBOT_MODEL" in caplog.text
    with pytest.raises(Refusal, match="CELLBOT_MODEL"):
        bot.services.models.resolve()


async def test_a_missing_key_is_named_only_in_the_log(start_bot, ada, caplog):
    await start_bot(model="openai/gpt-4o")
    reply = await ada.ask("Why is the sky blue?", containing="has no key")
    assert not A_SETTING_OR_FILE.search(reply.text)
    assert "Set OPENAI_API_KEY" in caplog.text


async def test_a_setting_that_is_checked_in_a_transaction_stays_out_of_slack(start_bot, workspace, caplog):
    async with ModelServer() as model:
        await start_bot(model="alpha/a", providers={"alpha": model.provider()})
        reply = await workspace.add_user("cy", guest=True).command("/storm Should we ship?")
    assert "can't use the models here" in reply.text and "outsiders_may_spend" not in reply.text
    assert "outsiders_may_spend" in caplog.text
