"""The training loop, and the calibration that makes a score a chance."""

import json
import shutil
import time
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from cells.kit.embedded import tagger
from cells.kit.embedded.tagger import Tagger, encode
from cells.kit.embedded.words import Vocabulary, split_words
from training.tagger.example import LABELS, Example
from training.tagger.network import Network, pretrained_file
from training.tagger.wordings import ACTIONS

BATCH, SORTED_TOGETHER = 48, 256
RATE, CONTINUED_RATE, LAST_RATE = 3e-4, 2e-4, 7e-5
HEAD_RATE_FACTOR, WARM_UP = 10, 0.06
LOSS_WEIGHTS = (1.0, 2.0, 2.0)
SMOOTHING = (0.03, 0.01, 0.0)
IGNORED = -100
TAGS = ["none", *(f"{edge} {label}" for label in LABELS for edge in ("begin", "inside"))]
NAMES = {"actions": list(ACTIONS), "spans": list(LABELS)}


@dataclass(frozen=True)
class Row:
    """An example as numbers. All but `actions` have one for each token."""

    ids: list[int]
    clauses: list[int]
    tags: list[int]
    starts: list[int]
    actions: list[int]


def row_of(example: Example, vocabulary: Vocabulary) -> Row:
    ids, firsts = encode(split_words(example.text), vocabulary)
    clauses, tags, starts = [0] * len(ids), [IGNORED] * len(ids), [IGNORED] * len(ids)
    for first, tag, number in zip(firsts, *example.targets(), strict=False):
        starts[first] = int(number != clauses[first])
        clauses[first:] = [number] * (len(ids) - first)
        tags[first] = tag if example.has_spans else IGNORED
    actions = [ACTIONS.index(each.action) for each in example.wishes[: clauses[-1] + 1]]
    return Row(ids, clauses, tags, starts, actions)


def restore(network: Network, checkpoint: Path) -> None:
    """An action or a label that is new since the checkpoint starts afresh."""
    stored, state = torch.load(checkpoint), network.state_dict()
    for head, (names, before) in enumerate(((ACTIONS, stored["actions"]), (TAGS, stored["tags"]))):
        for key in (f"heads.{head}.weight", f"heads.{head}.bias"):
            known = dict(zip(before, stored["state"][key], strict=True))
            stored["state"][key] = torch.stack(
                [known.get(name, state[key][n]) for n, name in enumerate(names)]
            )
    network.load_state_dict(stored["state"])


def save(network: Network, checkpoint: Path) -> None:
    torch.save({"actions": ACTIONS, "tags": TAGS, "state": network.state_dict()}, checkpoint)


def fit(network: Network, rows: Sequence[Row], rate: float, chance: Random) -> None:
    steps = list(batches(rows, chance))
    chance.shuffle(steps)
    body = [each for name, each in network.named_parameters() if not name.startswith(("heads", "words"))]
    groups = [{"params": body}, {"params": network.heads.parameters(), "lr": rate * HEAD_RATE_FACTOR}]
    optimizer = torch.optim.AdamW(groups, rate, fused=True)
    schedule = rising_then_falling(optimizer, len(steps))
    is_bf16_fast = torch.ops.mkldnn._is_mkldnn_bf16_supported()
    network.train()
    losses = []
    for step, batch in enumerate(steps, 1):
        with torch.autocast("cpu", enabled=is_bf16_fast):
            answered = answers(network, batch)
        loss = sum(
            weight * functional.cross_entropy(scores, right, label_smoothing=smoothing)
            for (scores, right), weight, smoothing in zip(answered, LOSS_WEIGHTS, SMOOTHING, strict=True)
            if len(right)
        )
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        losses.append(torch.detach(loss).item())
        if step % 200 == 0:
            mean = sum(losses[-200:]) / 200
            print(f"Step {step} of {len(steps)}: loss {mean:.3f}, {time.process_time():.0f} s", flush=True)


def rising_then_falling(optimizer: torch.optim.Optimizer, steps: int) -> torch.optim.lr_scheduler.LambdaLR:
    return torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / steps / WARM_UP, (1 - step / steps) / (1 - WARM_UP))
    )


def sharpness(network: Network, rows: Sequence[Row]) -> list[float]:
    """For each head, the factor that makes its chances best on rows that the fit did not see."""
    network.eval()
    with torch.no_grad():
        answered = [answers(network, batch) for batch in batches(rows, Random(0))]
    factors = []
    for pairs in zip(*answered, strict=True):
        scores, right = (torch.cat(each) for each in zip(*pairs, strict=True))
        losses = {n / 20: functional.cross_entropy(scores * n / 20, right).item() for n in range(6, 40)}
        factors.append(min(losses, key=losses.__getitem__))
    return factors


def calibrated(network: Network, factors: Sequence[float]) -> Network:
    network = deepcopy(network)
    for head, factor in zip(network.heads, factors, strict=True):
        for parameter in head.parameters():
            parameter.data *= factor
    return network


def written(network: Network, folder: Path) -> Tagger:
    folder.mkdir(parents=True, exist_ok=True)
    network.export(folder / tagger.NETWORK)
    shutil.copyfile(pretrained_file(tagger.TOKENIZER), folder / tagger.TOKENIZER)
    (folder / tagger.LABELS).write_text(json.dumps(NAMES) + "\n")
    return Tagger(folder)


def batches(rows: Sequence[Row], chance: Random) -> Iterator[list[Row]]:
    """Rows of like length, so that little is padding."""
    rows = chance.sample(rows, len(rows))
    for start in range(0, len(rows), BATCH * SORTED_TOGETHER):
        alike = sorted(rows[start : start + BATCH * SORTED_TOGETHER], key=lambda row: len(row.ids))
        yield from (alike[at : at + BATCH] for at in range(0, len(alike), BATCH))


def answers(network: Network, batch: Sequence[Row]) -> list[tuple[Tensor, Tensor]]:
    """For each head, its scores and the right classes. A clause's scores are the mean of its tokens'."""

    def padded(name: str, filler: int = IGNORED) -> Tensor:
        return pad_sequence([torch.tensor(getattr(row, name)) for row in batch], True, filler)

    clauses, right_actions = padded("clauses"), padded("actions")
    actions, tags, starts = network(padded("ids", 0), (clauses == IGNORED)[:, None, None, :] * -1e4)
    members = (clauses[:, None, :] == torch.arange(right_actions.shape[1])[None, :, None]).float()
    actions = (members @ actions.float()) / members.sum(-1, keepdim=True).clamp(min=1)
    pairs = ((actions, right_actions), (tags, padded("tags")), (starts, padded("starts")))
    return [(scores[right != IGNORED].float(), right[right != IGNORED]) for scores, right in pairs]
