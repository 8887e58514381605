"""Warnings, skips and a teammate's time, through commands."""


async def said(ada, text):
    return (await ada.command(f"/hyperactive {text}")).text


async def test_a_confirmation_states_the_warning_or_why_it_cannot_come(start_bot, ada):
    await start_bot()
    filed = await said(ada, "promise renew the lease in 9 days, warn me 2 days before")
    assert "with a heads-up 2 days before" in filed
    assert "warn me" not in filed
    assert "too late to warn you 2 weeks before" in await said(ada, "reschedule 1 --warn 2 weeks")
    assert "heads-up 1 day before" in await said(ada, "reschedule 1 in 10 days --warn a day")
    assert "need to know when it is due" in await said(ada, "promise call the bank --warn 15 min")


async def test_a_repeat_shows_its_warning_and_what_it_skips(start_bot, ada):
    await start_bot()
    filed = await said(ada, "followup 0 weekdays except friday at 3pm stretch --warn 15 min")
    assert "every Monday, Tuesday, Wednesday and Thursday at 15:00, warning 15 minutes before" in filed
    assert "Skipped" in await said(ada, "skip 1")
    assert "skipping" in await said(ada, "skip 1 next week")
    assert "every Friday at 15:00" in await said(ada, "reschedule 1 to fridays")


async def test_their_time_is_that_of_the_one_teammate_concerned(start_bot, ada, ben):
    await start_bot()
    filed = await said(ada, f"promise call <@{ben.id}> in 3 days at 10 his time --to <@{ben.id}>")
    assert " 10:00." in filed
    assert " 11:00." in await said(ada, "reschedule 1 in 4 days at 11 his time")
    assert " 12:00" in await said(ada, f"request <@{ben.id}> send the deck in 3 days at 12 his time")
    assert "Whose time" in await said(ada, "promise call mum tomorrow at 10 her time")
