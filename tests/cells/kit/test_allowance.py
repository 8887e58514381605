import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from cells.kit.actor import Actor
from cells.kit.allowance import refund, spend
from cells.kit.chat_models import ModelSettings
from cells.kit.errors import Refusal
from storage.people import lock_person

ANA = Actor("T1", "U1")
NOW = datetime(2027, 3, 1, 14, 30, tzinfo=UTC)
TEN = ModelSettings(daily_model_calls=10)


async def test_a_refusal_says_what_is_left_and_takes_nothing(database):
    await database.write(spend, ANA, 7, NOW, TEN)
    with pytest.raises(Refusal, match=r"3 left .* renews at midnight"):
        await database.write(spend, ANA, 4, NOW, TEN)
    await database.write(spend, ANA, 3, NOW, TEN)
    await database.write(spend, Actor("T1", "U2"), 10, NOW, TEN)


async def test_it_renews_at_the_persons_own_midnight(database):
    with database.transaction() as session:
        lock_person(session, "T1", "U1").tz = "Asia/Tokyo"
    await database.write(spend, ANA, 10, NOW, TEN)
    with pytest.raises(Refusal):
        await database.write(spend, ANA, 1, NOW + timedelta(minutes=29), TEN)
    await database.write(spend, ANA, 10, NOW + timedelta(minutes=30), TEN)


async def test_a_refund_never_raises_the_allowance(database):
    await database.write(spend, ANA, 4, NOW, TEN)
    await database.write(refund, ANA, 9, NOW)
    with pytest.raises(Refusal, match="10 left"):
        await database.write(spend, ANA, 11, NOW, TEN)


async def test_outsiders_spend_only_if_a_setting_lets_them(database):
    guest = Actor("T1", "U9", is_outsider=True)
    with pytest.raises(Refusal, match="outsiders_may_spend"):
        await database.write(spend, guest, 1, NOW, TEN)
    await database.write(spend, guest, 1, NOW, ModelSettings(outsiders_may_spend=True))


async def test_concurrent_spending_never_passes_the_limit(database):
    tries = [database.write(spend, ANA, 1, NOW, TEN) for _ in range(25)]
    assert (await asyncio.gather(*tries, return_exceptions=True)).count(None) == 10
