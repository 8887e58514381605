"""The tools for the weekly review, export and forget."""

from bot.conversation.steps import Steps
from bot.conversation.tools.calls import Call, Outcome, Tool
from bot.conversation.tools.offers import AWAITS_A_TAP
from bot.hyperactive.account.service import Account
from bot.hyperactive.review.sending import send_review


class Review(Tool):
    """Send the writer their week: promises kept, late and dropped, and goals moved."""

    name = "ha_review"

    async def run(self, call: Call) -> Steps:
        return await call.tell(Outcome("Sent.", await send_review(call.cells.services, call.actor)))


class Export(Tool):
    """Send the writer all their data as files."""

    name = "ha_export"

    async def run(self, call: Call) -> Steps:
        return await call.tell(Outcome("Sent.", await Account(call.cells.services).send_export(call.actor)))


class Forget(Tool):
    """Propose deleting all of the writer's data."""

    name = "ha_forget"

    async def run(self, call: Call) -> Steps:
        question = await Account(call.cells.services).forget_confirmation(call.actor)
        return await call.tell(Outcome(AWAITS_A_TAP, question))
