"""Fits the tagger, writes it, and prints its figures: python -m training.tagger FOLDER"""

import argparse
import json
import shutil
from pathlib import Path
from random import Random

import torch

from cells.kit.embedded.tagger import LABELS, NETWORK, SHIPPED, TOKENIZER, Tagger
from cells.kit.embedded.words import Vocabulary
from training.tagger import example, figures, fitting, sources
from training.tagger.network import Network, pretrained_file
from training.tagger.wordings import ACTIONS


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
    rows = [
        fitting.row_of(each, vocabulary) for each in sources.draw(options.folder, options.examples, chance)
    ]
    fitting.fit(network, rows, fitting.CONTINUED_RATE if is_continued else fitting.RATE, chance)
    if options.checkpoint:
        fitting.save(network, options.checkpoint)

    held_out = [*sources.own_held_out(), *sources.reminders_held_out(options.folder)]
    fitting.calibrate(network, [fitting.row_of(each, vocabulary) for each in held_out])
    options.out.mkdir(parents=True, exist_ok=True)
    network.export(options.out / NETWORK)
    shutil.copyfile(pretrained_file(TOKENIZER), options.out / TOKENIZER)
    (options.out / LABELS).write_text(json.dumps({"actions": ACTIONS, "spans": example.LABELS}) + "\n")
    figures.report(Tagger(options.out), options.folder)


if __name__ == "__main__":
    main()
