"""Computes the starter questions and their answers from a seed: python -m tests.cells.bench.starter"""

import json
from datetime import date, timedelta
from itertools import combinations, pairwise, permutations
from random import Random

from cells.bench.questions import STARTER

ROUNDS = 4
NAMES = ["Ada", "Ben", "Cy", "Dev", "Eve", "Fay"]
WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]


def small_sum(dice):
    first, second = dice.randint(11, 49), dice.randint(3, 29)
    return {"question": f"What is {first} + {second}?", "answer": first + second}


def largest(dice):
    numbers = dice.sample(range(100, 999), 4)
    return {"question": "Which number is the largest?", "choices": numbers, "answer": max(numbers)}


def owner(dice):
    owners = dict(zip(["billing", "search", "login"], dice.sample(NAMES, 3), strict=True))
    asked = dice.choice(list(owners))
    facts = " ".join(f"{name} owns {service}." for service, name in owners.items())
    return {"question": f"{facts} Who owns {asked}?", "answer": owners[asked]}


def yearly_bill(dice):
    seats, price, free = dice.randint(30, 90), dice.randint(7, 19), dice.randint(5, 12)
    discount = dice.choice([15, 20, 35])
    return {
        "question": f"A tool costs {price} euros a seat each month, and the first {free} seats are free. "
        f"Paying for a year at once takes {discount}% off. "
        f"How many euros do {seats} seats cost for a year paid at once?",
        "answer": (seats - free) * price * 12 * (100 - discount) / 100,
    }


def weekday(dice):
    start, days = date(2031, 1, 1) + timedelta(dice.randrange(365)), dice.randint(100, 400)
    end = start + timedelta(days)
    return {
        "question": f"{start} is a {WEEKDAYS[start.weekday()]}. Which day of the week is {end}?",
        "answer": WEEKDAYS[end.weekday()],
    }


def critical_path(dice):
    ends, facts = {}, []
    for task in "ABCDEFG":
        days, after = dice.randint(2, 9), sorted(dice.sample(list(ends), min(len(ends), dice.randint(1, 2))))
        ends[task] = days + max((ends[each] for each in after), default=0)
        facts.append(
            f"{task} takes {days} days" + (f" and waits for {' and '.join(after)}." if after else ".")
        )
    return {
        "question": f"Plan a project whose tasks may run side by side. {' '.join(facts)} "
        "What is the least number of days in which all can be finished?",
        "answer": max(ends.values()),
    }


def tickets_left(dice):
    opened, closed = dice.randint(20, 60), dice.randint(3, 15)
    return {
        "question": f"We had {opened} open tickets and closed {closed}. How many are left?",
        "answer": opened - closed,
    }


def best_portfolio(dice):
    projects = [(dice.randint(2, 9), dice.randint(10, 60)) for _ in range(7)]
    weeks = sum(cost for cost, _ in projects) // 2
    sets = (each for size in range(8) for each in combinations(projects, size))
    listed = ", ".join(f"({cost}, {gain})" for cost, gain in projects)
    return {
        "question": f"Optimise a roadmap. Seven projects, each as (weeks, gain), are {listed}. "
        f"Each can be done once, and one at a time. What is the largest total gain within {weeks} weeks?",
        "answer": max(sum(gain for _, gain in each) for each in sets if sum(c for c, _ in each) <= weeks),
    }


def speaking_order(dice):
    order = dice.sample(NAMES, 5)
    facts = [f"{first} speaks before {second}." for first, second in pairwise(order)]
    dice.shuffle(facts)
    return {
        "question": f"Five people speak in turn. {' '.join(facts)} Who speaks third?",
        "choices": sorted(order),
        "answer": order[2],
    }


def rotas(dice):
    first, second, third, fourth = dice.sample(NAMES, 4)
    barred = dice.randint(1, 6)

    def is_allowed(rota):
        week = {name: number for number, name in enumerate(rota, 1)}
        return abs(week[first] - week[second]) > 1 and week[third] < week[first] and week[fourth] != barred

    return {
        "question": f"Six people each take one of six on-call weeks. {first} and {second} must not have "
        f"neighbouring weeks, {third} must come before {first}, and {fourth} cannot take week {barred}. "
        "Derive how many rotas meet all three rules.",
        "answer": sum(map(is_allowed, permutations(NAMES))),
    }


# Easy and hard alternate, so that the first few questions are a fair sample too.
KINDS = [
    *(small_sum, critical_path, largest, yearly_bill, owner),
    *(best_portfolio, tickets_left, weekday, speaking_order, rotas),
]


def starter_text():
    dice = Random(21)
    return "".join(json.dumps(kind(dice)) + "\n" for _ in range(ROUNDS) for kind in KINDS)


if __name__ == "__main__":
    STARTER.write_text(starter_text(), encoding="utf-8")
