"""Finds out, in a small workspace, how each action can be called. Then times those calls in any workspace."""

import asyncio
import re
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace

from cells.actions.catalogue import catalogue
from cells.actions.tools import BadArguments
from cells.kit.errors import Refusal
from tests.benchmarks.actions.entrances import ENTRANCES, NoWayIn
from tests.benchmarks.actions.inputs import OF_THE_SUBJECT, STATES, arguments_for, ways_to_fill
from tests.benchmarks.actions.stage import staged

HOME = "home"


@dataclass(frozen=True)
class Path:
    action: str
    entrance: str
    state: str = ""
    filling: dict | None = None
    way: str = ""
    """The command, the sentence, the button's label or the tool."""

    def __str__(self):
        return f"{self.action}, {self.entrance}"


def _run(work, *arguments):
    return asyncio.run(work(*arguments))


def in_new_processes(work, argument_lists):
    with ProcessPoolExecutor(len(argument_lists), max_tasks_per_child=1) as processes:
        started = [processes.submit(_run, work, *arguments) for arguments in argument_lists]
        return [each.result() for each in started]


async def find_paths(names, entrances, seed):
    """The paths that work, and by action and entrance why the others do not."""
    paths, missing = [], {}
    async with staged(20, 20, seed) as stage:
        for action in (catalogue()[name] for name in names if name != HOME):
            try:
                callable_as = await _callable_as(stage, action)
            except NoWayIn as cause:
                missing[action.name, "any"] = str(cause)
                continue
            for entrance in entrances:
                try:
                    paths.append(await _path_through(stage, replace(callable_as, entrance=entrance)))
                except NoWayIn as cause:
                    missing[action.name, entrance] = str(cause)
    return paths + [Path(HOME, "tab")] * (HOME in names), missing


async def time_paths(paths, items, people, seed, repeats, barrier):
    """For each path, its costs in order. The first is cold. A call that did not get through is None."""

    async def in_step(stage, path):
        # The sizes make each call at the same moment, so that a busy machine slows them alike.
        await asyncio.to_thread(barrier.wait)
        return await _cost(stage, path)

    try:
        async with staged(items, people, seed) as stage:
            return [[await in_step(stage, path) for _ in range(1 + repeats)] for path in paths]
    except BaseException:
        barrier.abort()
        raise


async def _callable_as(stage, action):
    if action.agent_only:
        return Path(action.name, "", "an agent's card", next(ways_to_fill(action)))
    causes = Counter()
    for filling in ways_to_fill(action):
        has_subject = any(name in OF_THE_SUBJECT for name in arguments_for(action, 1, **filling))
        for state in [""] * (not has_subject) + [*STATES]:
            try:
                async with stage.prepared(state) as subject:
                    await stage.call(action, arguments_for(action, subject, **filling))
                return Path(action.name, "", state, filling)
            except Refusal as refusal:
                causes[re.sub(r"\d+", "N", str(refusal))] += 1
                if isinstance(refusal, BadArguments):
                    break
    raise NoWayIn(
        f"it refuses every input that was tried: {min(causes, key=causes.get)}"
    )  # The most telling.


async def _path_through(stage, path):
    action = catalogue()[path.action]
    if action.agent_only and path.entrance != "mcp":
        raise NoWayIn("it is for agents only")
    arguments, cause = arguments_for(action, 1, **path.filling), ""
    for way in ENTRANCES[path.entrance].ways(stage, action, arguments):
        if await _cost(stage, tried := replace(path, way=way)):
            return tried
        cause = cause or stage.bot.calls.refusal
    raise NoWayIn(f"nothing that was tried ran it. {cause}".strip())


async def _cost(stage, path):
    if path.action == HOME:
        return await stage.bot.cost_of(stage.ada.open_home)
    action, entrance = catalogue()[path.action], ENTRANCES[path.entrance]
    try:
        async with stage.prepared(path.state) as subject:
            arguments = arguments_for(action, subject, **path.filling)
            act = await entrance.act(stage, action, arguments, path.way)
            cost = await stage.bot.cost_of(act)
            return cost if await entrance.has_run(stage, action) else None
    except (NoWayIn, Refusal) as cause:
        stage.bot.calls.refusal = str(cause)
        return None
