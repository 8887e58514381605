"""App Home and each form, filled with made-up items, for Slack to validate."""

from datetime import UTC, datetime

from bot.hyperactive.forms import responses
from bot.hyperactive.forms.item_form import WORDINGS, Filled, draw_edit_form, draw_new_form
from bot.hyperactive.forms.state import FormState
from bot.hyperactive.home.place import Place
from bot.hyperactive.home.view import home_view
from bot.hyperactive.items.taps import Origin
from bot.hyperactive.people.handlers import forget_message
from bot.hyperactive.people.settings_form import draw_settings_form
from bot.slack.blocks import MENU_OPTIONS, View
from bot.slack.message import Message
from cells.actions.lists.home import DUE, Contents, HomeList
from cells.actions.people.preferences import OwnSettings
from cells.hyperactive.items.entries import Entry, GoalTitle
from cells.hyperactive.lists.overview import LISTED_KINDS, Overview, Page
from cells.hyperactive.people.preferences import Preferences
from cells.hyperactive.settings import HyperactiveSettings
from cells.hyperactive.timing.hours import Hours
from cells.hyperactive.vocabulary import Horizon, Kind, Status
from storage.tables.hyperactive import FrozenItem, Profile

NOW = datetime(2027, 1, 11, 9, tzinfo=UTC)


def home_samples() -> dict[str, Message | View]:
    usual = HyperactiveSettings()
    hours = Hours.of(Profile(team_id="T1", owner_id="U1", tz="Europe/London", settings_mark=""), usual)
    preferences = Preferences(
        usual.work_hours, usual.work_days, usual.quiet_hours, None, (), True, hours, NOW
    )
    goals = [_item(number, Kind.GOAL) for number in range(2, MENU_OPTIONS + 3)]
    goal, promise = Entry(goals[0], None, hours, NOW), Entry(_item(1, Kind.PROMISE), goals[0], hours, NOW)
    titles = [GoalTitle(each.id, each.number, each.text) for each in goals]
    pages = dict.fromkeys(LISTED_KINDS, Page([], 1))
    lists = [HomeList(DUE, Page([promise], 9)), HomeList(Kind.GOAL, Page([goal], 1))]
    form_state, zone = FormState(origin=Origin("", 0, "", "")), hours.zone
    return {
        "App Home": home_view(Contents(Overview(pages, preferences, None, True), lists, None), Place()),
        "App Home on the first day": home_view(
            Contents(Overview({}, preferences, None, False), [], None), Place()
        ),
        **{
            f"the form for a {kind}": draw_new_form(form_state.but(kind=kind), Filled(), titles[:1], zone)
            for kind in WORDINGS
        },
        "the edit form": draw_edit_form(form_state, promise.item, titles[:1], zone),
        "the note form": responses.note_form(form_state, goal),
        "the stuck form": responses.stuck_form(form_state, goal),
        "the revise form": responses.revise_form(form_state, promise),
        "the keep form": responses.keep_form(form_state, promise),
        "the snooze form": responses.snooze_form(form_state, promise),
        "the move form": responses.move_form(form_state, promise, titles),
        "the pause form": responses.pause_form(form_state, zone),
        "the settings form": draw_settings_form(form_state, OwnSettings(preferences, {"U2": "Sam"}, True)),
        "the question before forgetting": forget_message("sample"),
    }


def _item(number: int, kind: Kind) -> FrozenItem:
    is_goal = kind == Kind.GOAL
    return FrozenItem(
        id=number,
        team_id="T1",
        owner_id="U1",
        number=number,
        kind=kind,
        status=Status.OPEN,
        text="Ship the beta" if is_goal else "Send Sam the deck",
        horizon=Horizon.WEEK if is_goal else None,
        due_at=None if is_goal else NOW,
        tz="Europe/London",
        created_at=NOW,
        changed_at=NOW,
    )
