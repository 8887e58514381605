"""Fits the tagger, writes it, and prints its figures: python -m training.tagger FOLDER"""

import argparse
from pathlib import Path
from random import Random

import torch

from cells.kit.embedded.tagger import SHIPPED, TOKENIZER
from cells.kit.embedded.words import Vocabulary
from training.tagger import example, figures, fitting, sources
from training.tagger.network import Network, pretrained_file
from training.tagger.wordings import ACTIONS

LAST_SHARE = 0.2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the outside-*.jsonl files")
    parser.add_argument("--examples", type=int, default=160_000, help="how many to learn from")
    parser.add_argument(
        "--checkpoint", type=Path, help="continue from this file if it exists, and save to it"
    )
    parser.add_argument("--out", type=Path, default=SHIPPED, help="where the model goes")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    torch.set_num_threads(1)
    torch.manual_seed(options.seed)
    chance = Random(options.seed)
    vocabulary = Vocabulary(pretrained_file(TOKENIZER))
    network = Network(len(ACTIONS), len(fitting.TAGS))
    is_continued = options.checkpoint and options.checkpoint.exists()
    if is_continued:
        fitting.restore(network, options.checkpoint)

    def rows(examples: list[example.Example]) -> list[fitting.Row]:
        return [fitting.row_of(each, vocabulary) for each in examples]

    last = round(options.examples * LAST_SHARE)
    rate = fitting.CONTINUED_RATE if is_continued else fitting.RATE
    fitting.fit(network, rows(sources.draw(options.folder, options.examples - last, chance)), rate, chance)
    if options.checkpoint:
        fitting.save(network, options.checkpoint)
    held_out = [*sources.own_held_out(), *sources.reminders_held_out(options.folder)]
    factors = fitting.sharpness(network, rows(held_out))
    figures.report_own(fitting.written(fitting.calibrated(network, factors), options.out))

    # Our held-out wordings have now served, and users will type them too. The checkpoint never sees them.
    everything = sources.draw(options.folder, last, chance, with_held_out=True)
    fitting.fit(network, rows(everything), fitting.LAST_RATE, chance)
    figures.report_outside(fitting.written(fitting.calibrated(network, factors), options.out), options.folder)


if __name__ == "__main__":
    main()
