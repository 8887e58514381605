"""The embedded judge's accuracy, speed and memory, each beside its baselines.

    python -m tests.benchmarks.judge DATA_FOLDER

The folder holds `effort.jsonl` (text, effort), `skills.jsonl` (name, description) and `routes.jsonl`
(text, and a skill or null). Nothing is fitted to them, baselines included. It also holds
`outside-effort.jsonl`, which is only timed here: `python -m training.effort` cross-validates on that.
"""

import argparse
import asyncio
import json
import math
import re
import time
from collections import Counter
from pathlib import Path
from statistics import median

import numpy as np
import psutil

from cells.kit.embedded import ROUTE_THRESHOLDS, Embedded, EmbeddedSettings
from cells.kit.embedded.effort import LEVELS
from cells.kit.embedded.encoder import unit
from training.corpus import messages, skills_with_tasks
from training.regression import fit_classes

LEVEL_OF = {"minimal": 0, "low": 0, "medium": 1, "high": 2, "xhigh": 2, "max": 2}


def read_rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").strip().split("\n")]


def megabytes():
    return psutil.Process().memory_info().rss / 1e6


def lengths(texts):
    return np.array([[math.log1p(len(text))] for text in texts], np.float32)


async def measure_effort(embedded, rows):
    texts = [row["text"] for row in rows]
    truth = np.array([LEVEL_OF[row["effort"]] for row in rows])
    examples = [(text, label) for label, level in enumerate(LEVELS) for text in messages(f"effort-{level}")]
    known, labels = [text for text, _ in examples], np.array([label for _, label in examples])
    by_encoder = fit_classes(await embedded.embed(known), labels, penalty=0.1)
    judges = {
        "length alone": fit_classes(lengths(known), labels, penalty=0.1).probabilities(lengths(texts)),
        "encoder alone": by_encoder.probabilities(await embedded.embed(texts)),
        "embedded judge": np.array([list((await embedded.effort(text)).values()) for text in texts]),
    }
    print(f"\nEffort, {len(rows)} messages; the baselines are fitted to the judge's own examples")
    print(f"{'':16}{'right':>8}{'hard judged low':>18}{'given at 0.8+':>16}{'of those, right':>18}")
    for name, chances in judges.items():
        verdicts, sure = chances.argmax(axis=1), chances.max(axis=1) >= 0.8
        right = verdicts == truth
        sure_right = f"{right[sure].mean():.1%}" if sure.any() else "-"
        hard_low = ((verdicts == 0) & (truth == 2)).sum()
        print(f"{name:16}{right.mean():8.1%}{hard_low:18}{sure.mean():16.1%}{sure_right:>18}")


def bm25(tasks, documents, k1=1.5, b=0.75):
    bags = [Counter(re.findall(r"\w+", document.lower())) for document in documents]
    sizes = np.array([bag.total() for bag in bags])
    scores = np.zeros((len(tasks), len(bags)))
    for row, task in enumerate(tasks):
        for word in re.findall(r"\w+", task.lower()):
            counts = np.array([bag[word] for bag in bags])
            holders = np.count_nonzero(counts)
            rarity = math.log(1 + (len(bags) - holders + 0.5) / (holders + 0.5))
            scores[row] += rarity * counts * (k1 + 1) / (counts + k1 * (1 - b + b * sizes / sizes.mean()))
    return scores


def best_and_strength(scores):
    """A baseline's pick, and its top score plus its lead over the next."""
    ranked = np.sort(scores, axis=1)
    return scores.argmax(axis=1), 2 * ranked[:, -1] - ranked[:, -2]


def most_right_at_90_percent(right, strength):
    hits = np.cumsum(right[np.argsort(-strength)])
    return hits[hits >= 0.9 * np.arange(1, len(hits) + 1)].max(initial=0)


def is_adopted(scores):
    return (
        scores.needs_skill >= ROUTE_THRESHOLDS.needs_skill
        and max(scores.probabilities.values()) >= ROUTE_THRESHOLDS.probability
        and scores.confidence >= ROUTE_THRESHOLDS.confidence
    )


async def measure_routing(embedded, skills, rows):
    names, tasks = list(skills), [row["text"] for row in rows]
    truth = np.array([names.index(row["skill"]) if row["skill"] else -1 for row in rows])
    with_skill = (truth >= 0).sum()
    documents = [f"{name.replace('-', ' ')}: {description}" for name, description in skills.items()]
    routes = [await embedded.route(task, skills) for task in tasks]
    picks = np.array([names.index(next(iter(route.probabilities))) for route in routes])
    judges = {
        "BM25": best_and_strength(bm25(tasks, documents)),
        "encoder alone": best_and_strength(await embedded.embed(tasks) @ (await embedded.embed(documents)).T),
        "embedded judge": (picks, np.array([route.confidence for route in routes])),
    }
    print(
        f"\nRouting among {len(skills)} skills: {with_skill} tasks with a skill, {(truth < 0).sum()} without"
    )
    print(f"{'':16}{'likeliest is right':>20}   rightly adopted at 90% precision, threshold in hindsight")
    for name, (best, strength) in judges.items():
        reach = most_right_at_90_percent(best == truth, strength) / with_skill
        print(f"{name:16}{(best == truth).sum() / with_skill:20.1%}{reach:10.1%}")
    adopted = np.array([is_adopted(route) for route in routes])
    right = (picks == truth)[adopted]
    print(
        f"At the shipped thresholds: {right.mean():.1%} of adopted routes are right, "
        f"{right.sum() / with_skill:.1%} of tasks with a skill are rightly adopted, "
        f"and {adopted[truth < 0].sum()} without one are adopted"
    )


async def measure_examples(embedded, skills, rows):
    """Each half of a skill's tasks in turn gives the examples, and the other half is routed."""
    tasks = {name: [row["text"] for row in rows if row["skill"] == name] for name in skills}
    names = list(skills)
    descriptions = await embedded.embed([f"{name.replace('-', ' ')}: {skills[name]}" for name in names])

    async def picks(tried, examples):
        routes = [await embedded.route(task, skills, examples) for task in tried]
        return np.array([next(iter(route.probabilities)) for route in routes]), np.array(
            [*map(is_adopted, routes)]
        )

    for title, given, kept in (("first", slice(3), slice(3, None)), ("last", slice(3, None), slice(3))):
        examples = {name: tasks[name][given] for name in names}
        truth, tried = map(
            np.array, zip(*[(name, t) for name in names for t in tasks[name][kept]], strict=True)
        )
        sums = descriptions + np.array([(await embedded.embed(examples[name])).sum(axis=0) for name in names])
        by_encoder = np.array(names)[(await embedded.embed(tried) @ unit(sums).T).argmax(axis=1)]
        without, _ = await picks(tried, {})
        best, adopted = await picks(tried, examples)
        _, adopted_idly = await picks([row["text"] for row in rows if not row["skill"]], examples)
        bare_right, right = [], best == truth
        for half in (names[::2], names[1::2]):
            is_bare = ~np.isin(truth, half)
            among_mixed, _ = await picks(tried[is_bare], {name: examples[name] for name in half})
            bare_right += list(among_mixed == truth[is_bare])
        print(
            f"\nWith each skill's {title} three tasks as examples, on the other {len(tried)}:\n"
            f"  the likeliest is right for {right.mean():.1%}; "
            f"with no examples, {(without == truth).mean():.1%}; "
            f"for the encoder alone, {(by_encoder == truth).mean():.1%}\n"
            f"  for skills without examples, when half of the skills have them: {np.mean(bare_right):.1%}\n"
            f"  {right[adopted].sum() / (adopted.sum() + adopted_idly.sum()):.1%} "
            "of adopted routes are right, "
            f"{(right & adopted).mean():.1%} are rightly adopted, "
            f"and {adopted_idly.sum()} tasks without a skill are adopted"
        )


async def print_timing(title, call, texts):
    elapsed, spent = [], []
    for text in texts:
        wall, cpu = time.perf_counter(), time.process_time()
        await call(text)
        elapsed.append(time.perf_counter() - wall)
        spent.append(time.process_time() - cpu)
    print(f"{title:28}{median(elapsed) * 1000:8.1f} ms{median(spent) * 1000:8.1f} ms of CPU")


async def measure_speed(embedded, skills, texts, tasks):
    extra = {**skills_with_tasks("skills-work"), **skills_with_tasks("skills-services")}
    catalog = dict([*skills.items(), *extra][:200])
    print("\nMedian time")
    await print_timing(f"preparing {len(catalog)} skills, once", embedded.prepare, [catalog])
    await print_timing("encoder alone", lambda text: embedded.embed([text]), texts)
    await print_timing("effort verdict", embedded.effort, texts)
    await print_timing(
        f"route among {len(catalog)} skills", lambda task: embedded.route(task, catalog), tasks
    )


async def main(folder):
    efforts, routes = read_rows(folder / "effort.jsonl"), read_rows(folder / "routes.jsonl")
    skills = {row["name"]: row["description"] for row in read_rows(folder / "skills.jsonl")}
    before = megabytes()
    embedded = Embedded(EmbeddedSettings())
    await embedded.load()
    if not embedded.ready:
        raise SystemExit(embedded.status)
    loaded = megabytes()
    await measure_speed(embedded, skills, [row["text"] for row in efforts], [r["text"] for r in routes[::4]])
    print(
        f"\nMemory: {before:.0f} MB without the model, {loaded:.0f} loaded, {megabytes():.0f} after that work"
    )
    prompts = [
        row["text"][:4000] for row in read_rows(folder / "outside-effort.jsonl") if row["size"] == "hard"
    ]
    await print_timing("encoder alone, hard prompts", lambda text: embedded.embed([text]), prompts[::3])
    await print_timing("verdict, hard prompts", embedded.effort, prompts[::3])
    await measure_effort(embedded, efforts)
    await measure_routing(embedded, skills, routes)
    await measure_examples(embedded, skills, routes)
    embedded.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    asyncio.run(main(parser.parse_args().folder))
