"""A page of a person's panels."""

from bot.slack.blocks import button, section
from bot.slack.message import Message, notice
from bot.storm.ids import ActionId, token_of
from bot.storm.panel_view import STATE_NAMES
from bot.storm.wording import question_line
from cells.actions.storm.panels import LISTED, PanelList
from storage.tables.storm import PanelState


def panels_message(page: PanelList, offset: int) -> Message:
    if not page.panels:
        return notice("You haven’t asked a panel yet. Try `/storm Should we ship on Friday?`")
    rows = [
        section(
            f"*#{panel.id}*  {question_line(panel, 150)}\n_{STATE_NAMES[PanelState(panel.state)]}_",
            button("Show", ActionId.SHOW, token_of(panel)),
        )
        for panel in page.panels
    ]
    if older := page.older:
        rows.append(section(f"…and {older:,} more", button("Older", ActionId.LIST, str(offset + LISTED))))
    title = "Your older panels" if offset else "Your latest panels"
    newer = button("Newer", ActionId.LIST, str(max(0, offset - LISTED))) if offset else None
    return Message(title, [section(f"*{title}*", newer), *rows])
