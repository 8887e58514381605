"""The tools for a person's hours and pauses."""

from pydantic import Field

from bot.conversation.steps import Steps
from bot.conversation.tools.calls import Call, ContextTool, GoalRef, Outcome
from bot.conversation.tools.filing import user_id_in
from bot.hyperactive.confirmation import confirmation, preferences_confirmation
from cells.hyperactive import preferences, progress
from cells.hyperactive.context import PersonContext
from cells.hyperactive.editing import KEEP, Keep
from cells.hyperactive.timetable import read_days, read_window
from cells.kit.errors import refuse_if_longer

LONGEST_RULE = 100


class Pause(ContextTool):
    """Hold all reminders, or silence one goal."""

    name = "ha_pause"
    when_field = "until"
    until: str = ""
    goal: GoalRef = ""

    def act(self, ctx: PersonContext) -> Outcome:
        if self.goal:
            return Outcome("Done.", confirmation(progress.pause_goal(ctx, self.goal)))
        return Outcome("Done.", preferences_confirmation(preferences.pause(ctx, self._when)))


class Resume(ContextTool):
    """End a pause."""

    name = "ha_resume"
    goal: GoalRef = ""

    def act(self, ctx: PersonContext) -> Outcome:
        if self.goal:
            return Outcome("Done.", confirmation(progress.resume_goal(ctx, self.goal)))
        return Outcome("Done.", preferences_confirmation(preferences.resume(ctx), "▶️ I'm back."))


class Settings(ContextTool):
    """Change the writer's hours. With no arguments, read them."""

    name = "ha_settings"
    work_hours: str = Field(default="", description='Such as "09:00-18:00", or "off"')
    work_days: str = Field(default="", description='Such as "mon-fri"')
    quiet_hours: str = Field(default="", description='Such as "22:00-07:00", or "off"')
    weekly_review: bool | None = None
    unmute: str = Field(default="", description="The <@U…> code of someone to take cards from again")

    async def run(self, call: Call) -> Steps:
        rules = ((self.work_hours, read_window), (self.quiet_hours, read_window), (self.work_days, read_days))
        for words, read in rules:
            refuse_if_longer(words, LONGEST_RULE, "A rule for hours or days")
            if isinstance(rule := _rule(words), str):
                read(rule)
        return await super().run(call)

    def act(self, ctx: PersonContext) -> Outcome:
        if not self.model_fields_set:
            present = preferences_confirmation(preferences.preferences(ctx), "Your hours")
            return Outcome("", present, is_only_a_look=True)
        changed = preferences.set_preferences(
            ctx,
            work_hours=_rule(self.work_hours),
            work_days=_rule(self.work_days),
            quiet_hours=_rule(self.quiet_hours),
            weekly_review=self.weekly_review,
            unmute=(user_id_in(self.unmute),) if self.unmute else (),
        )
        return Outcome("Done.", preferences_confirmation(changed))


def _rule(words: str) -> str | Keep:
    return "" if words.lower() == "off" else words or KEEP
