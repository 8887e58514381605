"""What a person is told when a channel's watching, or their own offers, are switched."""

from bot.slack.message import Message, notice


def watched_message(channel: str, watched: bool, is_new: bool) -> Message:
    if not is_new:
        return notice(f"I already watch <#{channel}>." if watched else f"I wasn't watching <#{channel}>.")
    return notice(f"I {'now' if watched else 'no longer'} watch <#{channel}>, and am telling it so.")


def own_offers_message(wanted: bool) -> Message:
    if wanted:
        return notice("I'll offer to track your promises in the channels that I watch.")
    return notice("I'll leave your messages alone in every channel. `/hyperactive watch me` undoes this.")
