"""Fits how likenesses add up to a skill's score, and how scores turn into a decision."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from cells.kit.embedded.commonness import Commonness
from cells.kit.embedded.effort import LEVELS
from cells.kit.embedded.encoder import Encoder, Floats
from cells.kit.embedded.linear import save_arrays, softmax
from cells.kit.embedded.matching import WORD_TOKENS, Matcher, SkillText, Task
from cells.kit.embedded.routing import (
    FITTED_CATALOG,
    ROUTE_THRESHOLDS,
    RouteThresholds,
    evidence,
    request_features,
)
from cells.kit.embedded.wording import meaning
from training.corpus import messages, skills_with_tasks
from training.regression import fit_choice, fit_classes, held_out_scores

CATALOG_SIZES = (1, 2, 4, 8, 16, 40, FITTED_CATALOG)
TEAM_CATALOG = 30
NEIGHBOURING_THRESHOLDS = [RouteThresholds(bar, bar, bar) for bar in (0.5, 0.7, 0.8, 0.9)]
HALF_WEIGHT_SHARE = 0.02
"""A token that occurs in this share of all texts weighs half as much as a rare one."""
ABSENT_SHARE = 0.15
"""How often a task is also tried on a catalog that lacks its skill."""

Family = dict[SkillText, list[str]]


@dataclass(frozen=True)
class Example:
    text: str
    task: Task
    skill: SkillText | None
    family: Sequence[SkillText]


@dataclass(frozen=True)
class Trial:
    """One example against one catalog. `right` is its skill's row, if the catalog has it."""

    example: int
    likenesses: Floats
    right: int | None


def fit_routing(encoder: Encoder) -> None:
    families = [skills_with_tasks("skills-services"), skills_with_tasks("skills-work")]
    commonness = _fit_commonness(encoder, families)
    commonness.save()
    matcher = Matcher(encoder, commonness)
    examples = list(_examples(matcher, families))
    trials = list(_trials(matcher, examples))

    # Keyed so that each example counts once, against its last and largest catalog.
    choices = {trial.example: (trial.likenesses, trial.right) for trial in trials if trial.right is not None}
    weights = fit_choice(list(choices.values()), penalty=0.5)
    save_arrays("likeness", {"weights": weights})
    _fit_decision(trials, weights, _fit_request(examples))


def _fit_commonness(encoder: Encoder, families: Sequence[Family]) -> Commonness:
    texts = messages("no-skill") + [text for level in LEVELS for text in messages(f"effort-{level}")]
    texts += [text for family in families for skill, tasks in family.items() for text in (skill.text, *tasks)]
    counts = Counter(token for text in texts for token in set(encoder.read(text).token_ids))
    half = HALF_WEIGHT_SHARE * len(texts)
    words = sorted({word for text in texts for word in re.findall(r"[a-z]+", text.lower())})
    return Commonness(
        token_weights={token: half / (half + count) for token, count in counts.items() if count > 3},
        mean_word=encoder.read_apart([encoder.tokens(word)[:WORD_TOKENS] for word in words]).mean(axis=0),
    )


def _examples(matcher: Matcher, families: Sequence[Family]) -> Iterator[Example]:
    for family in families:
        for skill, tasks in family.items():
            yield from (Example(text, matcher.read_task(text), skill, list(family)) for text in tasks)
    for number, text in enumerate(messages("no-skill")):
        yield Example(text, matcher.read_task(text), None, list(families[number % len(families)]))


def _trials(matcher: Matcher, examples: Sequence[Example]) -> Iterator[Trial]:
    """Every example against catalogs of every size, as teams have anything from one skill up."""
    chance = random.Random(0)
    glances = {skill: matcher.glance(skill) for skill in {example.skill for example in examples} if skill}
    for number, example in enumerate(examples):
        others = [skill for skill in example.family if skill != example.skill]
        for size in sorted({min(size, len(others)) for size in CATALOG_SIZES}):
            rivals = chance.sample(others, size)
            catalogs = [[example.skill, *rivals[1:]]] if example.skill else []
            # With few skills, most requests are for one that the team lacks.
            if not example.skill or chance.random() < max(ABSENT_SHARE, 1 / size):
                catalogs.append(rivals)
            for catalog in catalogs:
                likenesses = matcher.compare(example.task, {skill: glances[skill] for skill in catalog})
                yield Trial(number, likenesses, 0 if catalog[0] == example.skill else None)


def _fit_request(examples: Sequence[Example]) -> Floats:
    """Returns each example's log odds of being a job, from a model that saw no task of its skill."""
    features = np.stack([request_features(each.text, meaning(each.task.reading)) for each in examples])
    labels = np.array([int(each.skill is not None) for each in examples])
    keys = [each.skill or each.text for each in examples]
    groups = {key: number for number, key in enumerate(dict.fromkeys(keys))}
    fit = partial(fit_classes, penalty=1.0)
    fit(features, labels).save("request")
    scores = held_out_scores(features, labels, np.array([groups[key] for key in keys]), fit)
    print(f"A job or general talk, held out: {(scores.argmax(axis=1) == labels).mean():.1%} right")
    return scores[:, 1] - scores[:, 0]


def _fit_decision(trials: Sequence[Trial], weights: Floats, request_odds: Floats) -> None:
    scores = [trial.likenesses @ weights for trial in trials]
    grounds = np.stack(
        [evidence(row, request_odds[t.example]) for row, t in zip(scores, trials, strict=True)]
    )
    has_skill = np.array([trial.right is not None for trial in trials])
    is_right = np.array([row.argmax() == trial.right for row, trial in zip(scores, trials, strict=True)])

    needs_skill = fit_classes(grounds, has_skill.astype(np.int64), penalty=1.0)
    needs_skill.save("needs_skill")
    right_if_needed = fit_classes(grounds[has_skill], is_right[has_skill].astype(np.int64), penalty=1.0)
    right_if_needed.save("confidence")

    need = needs_skill.probabilities(grounds)[:, 1]
    confidence = need * right_if_needed.probabilities(grounds)[:, 1]
    probability = np.array([softmax(row).max() for row in scores])
    is_large = np.array([len(row) > TEAM_CATALOG for row in scores])
    for title, among in ((f"up to {TEAM_CATALOG} skills", ~is_large), ("more skills", is_large)):
        print(f"Routing among {title}: the likeliest is right for {is_right[among & has_skill].mean():.1%}")
        for bar in (*NEIGHBOURING_THRESHOLDS, ROUTE_THRESHOLDS):
            passes = (
                (need >= bar.needs_skill) & (probability >= bar.probability) & (confidence >= bar.confidence)
            )
            adopted = is_right[among & passes]
            reach = adopted.sum() / has_skill[among].sum()
            print(f"  {bar}: {adopted.mean():.1%} of adopted right, {reach:.1%} rightly adopted")
