import json

import pytest

from tests.support.panel_models import VERDICT

HALF = "\ud83c"


@pytest.mark.parametrize("is_escaped", [False, True])
async def test_half_a_surrogate_pair_from_seats_and_judge_is_dropped(start_bot, models, ada, ask, is_escaped):
    models.report = models.follow_up = f"Cut{HALF} short."
    models.verdict = json.dumps(VERDICT | {"recommendation": f"Ship{HALF} now."}, ensure_ascii=is_escaped)
    await start_bot(**models.settings())
    panel = await ask()
    assert "Ship now." in panel.text
    await ada.ask("@Cellbot why?", thread=panel, containing="Cut short.")
