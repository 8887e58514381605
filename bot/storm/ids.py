"""Action and callback ids. Old messages stay tappable, so these never change."""

from enum import StrEnum

from bot.slack.requests import Tap
from cells.actions.storm.panels import OnePanel
from storage.tables.storm import PanelData


class ActionId(StrEnum):
    OPEN_FORM = "storm_open_form"
    SHOW = "storm_show"
    LIST = "storm_list"
    APPROVE = "storm_approve"
    EDIT_SEATS = "storm_edit_seats"
    STOP = "storm_stop"
    RETRY = "storm_retry"
    JUDGE_WITHOUT = "storm_judge_without"
    JUDGE_WITH = "storm_judge_with"
    ADOPT = "storm_adopt"
    DECIDE_OTHERWISE = "storm_decide_otherwise"
    SHARE = "storm_share"
    FULL_REPORT = "storm_full_report"


class CallbackId(StrEnum):
    SHORTCUT = "storm_this"
    PANEL_FORM = "storm_panel_form"
    SEATS_FORM = "storm_seats_form"
    DECISION_FORM = "storm_decision_form"


def token_of(panel: PanelData) -> str:
    """What a button or a form carries."""
    return f"{panel.id}:{panel.revision}"


def judge_token(panel: PanelData, judge: str) -> str:
    return f"{token_of(panel)}:{judge}"


def tapped_judge(tap: Tap) -> str:
    return tap.value.split(":", 2)[2]


def tapped_panel(tap: Tap) -> OnePanel:
    return OnePanel(panel=read_token(tap.value)[0], channel=tap.channel)


def read_token(token: str) -> tuple[int, int]:
    """(panel id, revision)"""
    panel_id, revision = token.split(":")[:2]
    return int(panel_id), int(revision)
