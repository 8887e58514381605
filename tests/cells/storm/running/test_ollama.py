from cells.kit.chat_models import ollama

LONG_REPORT = "We should wait, because the queue is long. " * 150


async def test_a_panel_is_fitted_to_ollamas_default_window_with_no_setting(room_with, models, monkeypatch):
    monkeypatch.setattr(ollama, "PORT", models.server.origin.rpartition(":")[2])
    models.report = LONG_REPORT
    panel = (await room_with().ask())["panel"]
    assert any("as summaries" in note for note in panel["notes"])
    assert all(len(each.text) / 4 + each.body["max_tokens"] <= 4096 for each in models.server.requests)
