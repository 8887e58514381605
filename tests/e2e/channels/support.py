import pytest

with_agents = pytest.mark.parametrize("move_to", [{"agents": {"port": 0}}], indirect=True, ids=["agents"])


async def tap_until(user, shown, label, words):
    """Waits for these words, since a digest or an announcement may change first."""
    await user.tap(shown, label, wait=False)
    return await user.wait_for_message(words)
