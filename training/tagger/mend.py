"""Mends the spans that the shipped tagger marks: python -m training.tagger.mend --help

A whole fit changes many readings that it was not meant to, and so does any change to the encoder, whose
integers round differently. This changes only the scores of some labels, and on all other examples they are
held to what they are now.
"""

import argparse
import json
from copy import deepcopy
from itertools import cycle, islice
from pathlib import Path
from random import Random

import torch
from torch.nn import functional

from cells.kit.embedded.tagger import LABELS, NETWORK, SHIPPED, TOKENIZER
from cells.kit.embedded.words import Vocabulary
from training.tagger import example, figures, fitting, sources
from training.tagger.network import Network, stored_weights
from training.tagger.noise import noisy
from training.tagger.wordings import ACTIONS, expanded, parsed, wordings

RATE, NEW_A_STEP, NEW_WEIGHT = 1e-3, 24, 0.2
SPANS = 1
"""The place of the spans' head among the network's."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the outside-*.jsonl files")
    parser.add_argument("texts", nargs="+", help="the new wordings contain one of these")
    parser.add_argument("--labels", nargs="+", required=True, choices=example.LABELS, help="those confused")
    parser.add_argument("--steps", type=int, default=500)
    parser.add_argument("--out", type=Path, default=SHIPPED, help="where the model goes")
    options = parser.parse_args()
    new = [
        (line, action)
        for action in ACTIONS
        for line in (*wordings(action, held_out=False), *wordings(action, held_out=True))
        if any(text in line for text in options.texts)
    ]
    if json.loads((SHIPPED / LABELS).read_text()) != fitting.NAMES:
        parser.error("An action or a label is new, which takes a whole fit.")
    if not new:
        parser.error("No wording contains any of those texts.")

    torch.manual_seed(0)
    chance, vocabulary = Random(0), Vocabulary(SHIPPED / TOKENIZER)
    taught = [
        fitting.row_of(noisy(parsed(expanded(line, chance), action), chance), vocabulary)
        for line, action in islice(cycle(new), options.steps * NEW_A_STEP)
    ]
    others = sources.draw(options.folder, options.steps * fitting.BATCH, chance, with_held_out=True, but=new)
    network = _mended([fitting.row_of(each, vocabulary) for each in others], taught, options.labels, chance)
    figures.report_outside(fitting.written(network, options.out), options.folder)


def _mended(
    others: list[fitting.Row], taught: list[fitting.Row], labels: list[str], chance: Random
) -> Network:
    network = Network(len(ACTIONS), len(fitting.TAGS))
    network.eval().requires_grad_(False)
    network.load_state_dict(network.state_dict() | stored_weights(SHIPPED / NETWORK))
    shipped = deepcopy(network)
    optimizer = torch.optim.Adam(network.heads[SPANS].requires_grad_().parameters(), RATE)
    of_other_labels = [tag.partition(" ")[2] not in labels for tag in fitting.TAGS]
    batches = list(fitting.batches(others, chance))
    schedule = fitting.rising_then_falling(optimizer, len(batches))
    for batch in chance.sample(batches, len(batches)):
        (now, _), (was, _) = (fitting.answers(each, batch)[SPANS] for each in (network, shipped))
        error = functional.cross_entropy(*fitting.answers(network, chance.sample(taught, NEW_A_STEP))[SPANS])
        torch.autograd.backward(functional.cross_entropy(now, was.softmax(-1)) + NEW_WEIGHT * error)
        for parameter in network.heads[SPANS].parameters():
            parameter.grad[of_other_labels] = 0
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
    return network


if __name__ == "__main__":
    main()
