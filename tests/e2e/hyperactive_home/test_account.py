import csv
import io
import json
from datetime import UTC, datetime, timedelta

import pytest
from PIL import Image

from bot.sandbox import Fault
from cells.hyperactive.people.preferences import preferences
from storage import once
from storage.forget import owned_tables, rows_of
from storage.tables.hyperactive import Profile
from storage.tables.storm import Panel, PanelCall
from tests.support.workspace import GENERAL, eventually


def add_panel(ctx):
    panel = Panel(
        **ctx.owner,
        created_at=ctx.now,
        question="Should we ship?",
        lineup=[],
        judge="a/b",
        shuffle_seed="1",
        state="done",
        links=["https://user:hunter2@example.com/"],
    )
    ctx.session.add(panel)
    ctx.session.flush()
    ctx.session.add(
        PanelCall(**ctx.owner, panel_id=panel.id, key="k", step="report", model="a/b", state="done")
    )


async def tables_holding(records, user):
    team_id = records.services.slack.identity.team_id
    return await records.services.database.read(
        lambda session: {table.name for table in owned_tables() if rows_of(session, table, team_id, user.id)}
    )


async def files_of(user):
    return await eventually(lambda: [file for message in user.dms() for file in message.files])


async def test_settings_store_only_what_was_changed(records, ada):
    form = await ada.command("/hyperactive settings")
    assert (form.values["Work hours start"], form.values["Quiet hours end"]) == ("09:00", "07:00")
    await ada.submit({"Work hours start": "11:30", "Work days": ["Tuesday", "Wednesday", "Thursday"]})
    await ada.wait_for_message("11:30-18:00, tue-thu")
    profile = await records.change(ada, lambda ctx: ctx.session.get(Profile, ctx.key))
    assert profile.quiet_hours is None
    await ada.command("/hyperactive ask Lunch?")
    assert (await records.change(ada, lambda ctx: ctx.profile)).next_pulse_at == datetime(
        2027, 1, 12, 16, 30, tzinfo=UTC
    )

    await ada.command("/hyperactive settings")
    await ada.submit({"Team's hours": ["Go back"], "Quiet hours start": None, "Quiet hours end": None})
    now = await records.change(ada, preferences)
    assert (now.work_hours, now.work_days, now.quiet_hours) == ("09:00-18:00", "mon-fri", "")


@pytest.mark.parametrize(
    ("values", "label"),
    [
        ({"Work hours end": None}, "Work hours end"),
        ({"Quiet hours end": "22:00"}, "Quiet hours end"),
        ({"Work hours start": "23:00", "Work hours end": "05:00"}, "Quiet hours start"),
        ({"Work hours start": "10:00", "Back on": "2027-01-01"}, "Back on"),
    ],
)
async def test_settings_that_cannot_work_are_refused_whole(records, ada, values, label):
    await ada.command("/hyperactive settings")
    assert list((await ada.submit(values)).errors) == [label]
    assert (await records.change(ada, preferences)).work_hours == "09:00-18:00"


async def test_settings_pause_resume_and_unmute(records, ada, ben):
    await ben.command("/hyperactive ask @ada Lunch?")
    await ada.tap(await ada.command("/hyperactive show 1"), "Mute this person")
    await ada.command("/hyperactive settings")
    await ada.submit({"Back on": "2027-01-20", "Unmute": ["Ben"], "Weekly review": []})
    now = await records.change(ada, preferences)
    assert (now.paused_until, now.muted, now.weekly_review) == (
        datetime(2027, 1, 20, 14, tzinfo=UTC),
        (),
        False,
    )
    await ada.command("/hyperactive settings")
    await ada.submit({"Pause": []})
    assert (await records.change(ada, preferences)).paused_until is None


async def test_the_review_gives_its_figures_in_words_and_a_chart_in_the_dm(records, ada, workspace):
    for typed in (
        "goal week Ship",
        "promise notes --goal 1",
        "promise report today",
        "promise slides",
        "done 2",
        "drop 4",
    ):
        await ada.command(f"/hyperactive {typed}")
    workspace.clock.advance(timedelta(days=2))
    await ada.command("/hyperactive done 3")
    await ada.command("/hyperactive review", channel=GENERAL, wait=False)
    words = await ada.wait_for_message("Your week", channel=GENERAL)
    assert words.is_ephemeral
    assert "1 promise kept  ·  1 late  ·  1 dropped  ·  1 goal moved" in words.text
    [chart] = await files_of(ada)
    assert Image.open(io.BytesIO(chart.content)).format == "PNG"


async def test_the_weekly_offer_leads_to_the_review(records, ada, workspace):
    await ada.command("/hyperactive promise one")
    await ada.command("/hyperactive done 1")
    workspace.clock.advance(timedelta(days=14))
    await ada.tap(await ada.wait_for_dm("weekly review"), "See my week")
    assert [file.name for file in await files_of(ada)] == ["week-2027-01-25.png"]


@pytest.mark.faulty
async def test_without_uploads_the_review_still_comes_and_the_export_says_why_not(records, ada, workspace):
    workspace.faults.add("files.getUploadURLExternal", Fault.ERROR, error="file_uploads_disabled", times=None)
    review = await ada.command("/hyperactive review")
    assert "0 promises kept" in review.text
    assert "no chart" in review.text
    assert "file_uploads_disabled" in (await ada.command("/hyperactive export")).text


async def test_an_export_holds_all_of_ones_own_data_and_no_formula(records, ada, ben):
    texts = ["=1+1", "+cmd|' /C calc'!A0", "-2+3", "@SUM(A1)", "a;=2", 'Zoë, "quoted"\n=3']
    for text in texts:
        await ada.command("/hyperactive new")
        await ada.submit({"What will": text, "Promised to": "=A1"})
    await ben.command("/hyperactive promise his secret")
    await records.change(ada, add_panel)
    await ada.ask("I'll call Kim tomorrow", containing="Kim")
    await ada.command("/hyperactive export", channel=GENERAL)
    whole, sheet = await files_of(ada)
    document = json.loads(whole.content)
    assert [item["text"] for item in document["items"]] == texts
    assert document["records"]["storm_panel"][0]["question"] == "Should we ship?"
    assert document["records"]["chat_turn"][0]["text"] == "I'll call Kim tomorrow"
    assert b"his secret" not in whole.content
    assert b"hunter2" not in whole.content
    rows = list(csv.DictReader(io.StringIO(sheet.content.decode("utf-8-sig"))))
    assert [row["text"].replace("'", "") for row in rows] == [text.replace("'", "") for text in texts]
    for delimiter in ",;":
        cells = csv.reader(io.StringIO(sheet.content.decode("utf-8-sig")), delimiter=delimiter)
        assert [cell for row in cells for cell in row if cell.strip().startswith(tuple("=+-@"))] == []
    assert not any(message.files for message in ben.messages(GENERAL))


async def test_forget_deletes_every_row_of_theirs_after_a_confirmation(records, ada, ben, see):
    filed = (await ada.command("/hyperactive promise send the deck")).frozen()
    await ada.command("/hyperactive ask @ben Is it final?")
    await ben.command("/hyperactive promise his own")
    picker = await ada.command("/hyperactive promise call --due 3/4")
    await records.change(ada, add_panel)
    home = await ada.open_home()
    question = await ada.command("/hyperactive forget")
    assert {"ha_item", "ha_ticket", "ha_home", "storm_call"} <= await tables_holding(records, ada)

    old = question.frozen()
    await ada.tap(question, "Delete everything")
    await see(home, "Nothing slips")
    assert await tables_holding(records, ada) == set()
    assert [item.text for item in await records.items(ben)] == ["his own"]

    await ada.command("/hyperactive promise a fresh start")
    assert "isn't on your list" in (await ada.tap(filed, "Undo")).text
    assert "too old" in (await ada.tap(picker, "Pick a date")).text
    assert "deleted nothing" in (await ada.tap(old, "Delete everything")).text
    assert [(item.text, item.status) for item in await records.items(ada)] == [("a fresh start", "open")]


async def test_keeping_ones_data_disarms_the_other_button(records, ada):
    await ada.command("/hyperactive promise send the deck")
    question = await ada.command("/hyperactive forget")
    old = question.frozen()
    await ada.tap(question, "Keep my data")
    await ada.tap(old, "Delete everything")
    assert len(await records.items(ada)) == 1


async def test_export_and_forget_need_no_command(records, ada, see):
    await ada.command("/hyperactive promise send the deck")
    settings = await ada.tap(await ada.open_home(), "Settings")
    await ada.tap(settings, "Delete my data")
    await ada.tap(ada.modal, "Export first")
    assert len(await files_of(ada)) == 2
    await ada.close_modal()
    await ada.tap(ada.modal, "Delete everything")
    await see(ada.modal, "deleted everything")
    assert await records.items(ada) == []


async def test_the_review_stays_off_when_turned_off_before_the_first_item(records, ada):
    await ada.command("/hyperactive settings")
    await ada.submit({"Weekly review": []})
    await ada.command("/hyperactive promise send the deck")
    assert not (await records.change(ada, preferences)).weekly_review


async def test_a_saved_form_leaves_nothing_that_is_never_pruned(records, ada, monkeypatch):
    monkeypatch.setattr(once, "LIFE", -once.LIFE)
    await ada.command("/hyperactive settings")
    await ada.submit({"Work hours start": "10:00"})
    assert "ha_ticket" in await tables_holding(records, ada)
    await records.services.database.write(once.prune)
    assert not {"ha_ticket", "receipt"} & await tables_holding(records, ada)
