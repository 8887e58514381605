"""Every entrance draws on the one catalogue, so none can drift from the others."""

import pytest

from bot.agents.catalog import definitions
from bot.conversation.tools.catalog import DEFINITIONS, MAIN_DEFINITIONS
from cells.actions.catalogue import catalogue
from cells.actions.declaration import HeardBy
from cells.actions.tools import Tool
from tests.docs.reference import command_tables

RELEASED_TOOLS = """
    ha_promise ha_goal ha_followup ha_decide ha_ask ha_request ha_list ha_filter ha_search ha_decisions
    ha_show ha_why ha_due ha_done ha_answer ha_decision ha_snooze ha_reschedule ha_note ha_edit ha_drop
    ha_undo ha_pause ha_resume ha_settings ha_review ha_export ha_forget storm_panel switchyard_route
    load_skill wait_for ha_withdraw pick_effort
"""


async def test_what_a_command_does_a_model_and_an_agent_can_do_unless_a_reason_is_declared():
    for_models, for_agents = {tool.name for tool in DEFINITIONS}, definitions(False).keys()
    without_a_tool = set()
    for table in (await command_tables()).values():
        for row in table.rows():
            if row.why_no_action or catalogue()[row.action].person_only:
                without_a_tool.add(f"{table.name} {row.name}".strip())
            else:
                assert Tool(catalogue()[row.action]).name in for_models & for_agents, table.usage(row)
    assert without_a_tool == {
        *("/hyperactive token", "/hyperactive new", "/storm", "/storm status"),
        *("/effortless status", "/effortless test", "/switchyard", "/switchyard status", "/switchyard check"),
    }


def test_no_released_tool_has_lost_its_name():
    assert definitions(False).keys() >= {*RELEASED_TOOLS.split()}


@pytest.mark.parametrize("action", catalogue().values(), ids=lambda action: action.name)
def test_a_declaration_says_what_it_does_in_one_sentence(action):
    assert action.summary and ". " not in action.summary
    assert action.run.__doc__.partition("\n")[0].endswith(".")
    assert not (action.only_reads and action.heard_by not in (HeardBy.NOBODY, HeardBy.MODELS))


def test_annotations_let_an_unattended_agent_call_what_cellbot_guards_itself():
    hints = {name: tool.annotations for name, tool in definitions(False).items()}
    assert not [name for name, hint in hints.items() if hint.destructive_hint is not False]
    assert [name for name, hint in hints.items() if hint.open_world_hint] == ["storm_panel"]
    assert [hints[name].read_only_hint for name in ("wait_for", "ha_list", "ha_ask", "ha_done")] == [
        True,
        True,
        False,
        False,
    ]


def test_a_small_window_gets_a_short_list():
    assert len(MAIN_DEFINITIONS) <= 16 < len(DEFINITIONS)
