"""The actions that find some of a person's items."""

from pydantic import Field

from cells.actions.core import Core
from cells.actions.declaration import Group, Question, declare
from cells.actions.inputs import Input
from cells.hyperactive.language.picking import rank_items
from cells.hyperactive.language.queries import Query, Subject
from cells.hyperactive.lists.selection import (
    MOST_SHOWN,
    Selection,
    matching_texts,
    select_items,
    select_under,
)
from cells.hyperactive.when import WhenReader
from cells.kit.actor import Actor
from cells.kit.errors import refuse_if_longer

LONGEST_QUERY = 300
SUBJECTS = {name: subject for subject in Subject for name in (subject.value, subject.removesuffix("s"))} | {
    "finished": Subject.DONE,
    "late": Subject.OVERDUE,
    "due": Subject.OPEN,
}


class Search(Input):
    words: str


@declare(
    "search",
    Group.FINDING,
    only_reads=True,
    is_main=True,
    question=Question("Search your items for “{words}”?", "Search"),
)
async def search(core: Core, actor: Actor, given: Search) -> Selection:
    """Find items, finished ones too, by word and by meaning."""
    refuse_if_longer(given.words, LONGEST_QUERY, "A search")
    query = Query(words=given.words)
    return await core.hyperactive.look(actor, select_items, query, await ranked_for(core, actor, query))


class Filter(Input):
    only: str = Field(description='Days ("this week"), "overdue", "done", "done yesterday", or a goal')


@declare("filter", Group.FINDING, only_reads=True, has_subcommand=False)
async def list_some(core: Core, actor: Actor, given: Filter) -> Selection:
    """List the items of a period or a goal, or those that are overdue or done."""
    refuse_if_longer(given.only, LONGEST_QUERY, "What to list")
    if query := await core.hyperactive.parse(actor, _read_filter, given.only):
        return await core.hyperactive.look(actor, select_items, query)
    return await core.hyperactive.look(actor, select_under, given.only.removeprefix("goal "))


async def ranked_for(core: Core, actor: Actor, query: Query) -> list[int] | None:
    """The ids of the items that fit the query's words, the best first. None if it has no words."""
    if not query.words:
        return None
    texts = await core.hyperactive.look(actor, matching_texts, query)
    return await rank_items(query.words, texts, core.embedded, MOST_SHOWN)


def _read_filter(reader: WhenReader, text: str) -> Query | None:
    days, rest = reader.period(text) or (None, text)
    subject = SUBJECTS.get(rest.strip().lower() or Subject.OPEN)
    return Query(subject, days) if subject else None
