"""A model gives a warning, a teammate's time and days to skip in the writer's words."""

from tests.support.model_server import Reply


async def test_a_model_files_a_repeat_with_a_warning_and_skips_a_week(bot, model, ada, ben):
    new = {"text": "sync", "due": "daily at 10 his time", "to": f"<@{ben.id}>", "warning": "5 min before"}
    model.script(
        Reply(tool_calls=[("ha_promise", new), ("ha_skip", {"item": 1, "days": "next week"})]), "Noted."
    )
    await ada.ask("sort that out, please", containing="Noted.")
    shown = await ada.command("/hyperactive show 1")
    assert "at 10:00 Europe/London, warning 5 minutes before, skipping" in shown.text
