import pytest

LONG_REPORT = "We should wait, because the queue is long. " * 150


@pytest.fixture
def on_ollama(models, monkeypatch):
    monkeypatch.setenv("OLLAMA_BASE_URL", models.server.url)
    return {"lineup": ("ollama/llama3.2",), "judge": "ollama/llama3.2"}


async def test_a_panel_is_fitted_to_ollamas_default_window_with_no_setting(room_with, models, on_ollama):
    models.report = LONG_REPORT
    panel = (await room_with(**on_ollama).ask())["panel"]
    assert any("as summaries" in note for note in panel["notes"])
    assert all(len(each.text) / 4 + each.body["max_tokens"] <= 4096 for each in models.server.requests)
