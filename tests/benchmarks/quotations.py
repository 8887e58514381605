"""How many real and altered quotations pass the check, beside plain substring search.

python -m tests.benchmarks.quotations DOCUMENT... [--count 200] [--seed 1] [--show]
"""

import argparse
import asyncio
import random
import re
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from cells.storm.quotations.passage_index import PassageIndex
from cells.storm.quotations.passages import split_passages
from cells.storm.sources.given import Source
from cells.storm.sources.reader import SourceReader
from cells.storm.sources.settings import SourceSettings

INVENTED = "the audit later found that every result had been quietly withdrawn by its own authors"
DENIALS = ("We do not believe that {}.", "There is no evidence that {}.", "The board denies that {}.")
CONDITIONS = ("If the audit passes, {}.", "We hold that {}, unless the board objects.", "Ask whether {}.")
UNRELATED = ("The price is not final, but {}.", "Call us if it is late; {}.", "There is no doubt that {}.")


@dataclass(frozen=True)
class Seeded:
    kind: str
    words: str
    number: int

    @property
    def report(self):
        return f"The source says “{self.words}” [{self.number}]."


def seed_quotations(passages, count, seed):
    """Half are runs of a passage's words, retyped. The others have a number, a "not" or an ending changed."""
    rng = random.Random(seed)
    everything = " ".join(words_of("".join(passage.text for passage in passages)))
    alterations = [change_number, change_negation, invent_ending]
    if not any(change_number(passage.text.split(), rng) for passage in passages):
        alterations.remove(change_number)
    seeded = []
    for _ in range(count * 5000):
        passage = rng.choice(passages)
        words = some_words(passage.text, rng)
        alter = alterations[len(seeded) % len(alterations)] if len(seeded) % 2 else None
        if words and alter:
            words = alter(words, rng)
        if words and not (alter and " ".join(words) in everything):
            seeded.append(Seeded(alter.__name__ if alter else "real", retype(words, rng), passage.number))
        if len(seeded) == count:
            return seeded
    raise ValueError("The document has too little prose to quote.")


def seed_sentences(text, count, seed):
    """(kind, source, quotation) from the document's own sentences. Kinds that start "real" should pass."""
    prose = [" ".join(words_of(paragraph)) for paragraph in re.split(r"\n\s*\n", text)]
    sentences = [
        each
        for paragraph in prose
        for each in re.split(r"(?<=[a-z]{2}\.) (?=[A-Z])", paragraph)
        if re.fullmatch(r"[A-Z][a-z]* [\w ,'/()-]{40,300}[a-z]\.", each) and len(each.split()) > 6
    ]
    rng = random.Random(seed)
    for sentence in rng.sample(sentences, min(count, len(sentences))):
        words, clause = sentence.split(), sentence[0].lower() + sentence[1:-1]
        at = rng.randrange(len(words) - 2)
        link = f"[{' '.join(words[at : at + 2])}](https://example.com/a_(b)?c=1)"
        yield "real: a whole sentence", f"It is not new. {sentence} If so, stop.", sentence
        yield "real: across a link", " ".join([*words[:at], link, *words[at + 2 :]]), sentence
        yield "real: other letter case", sentence, rng.choice([str.upper, str.lower, str.title])(sentence)
        yield "real: beside another clause's not or if", rng.choice(UNRELATED).format(clause), clause
        yield "altered: denial added to the source", rng.choice(DENIALS).format(clause), clause
        yield "altered: condition added to the source", rng.choice(CONDITIONS).format(clause), clause
    for sentence in sentences:
        if own := re.fullmatch(r"(?:If|Unless) [^,]+, (?:then )?([^,]{25,})\.", sentence) or re.fullmatch(
            r"([^,]{25,}?)(?<! even)(?<! as),? (?:only if|if|unless|provided that) .*", sentence
        ):
            yield "altered: the document's own condition cut off", sentence, own[1]


async def measure_sentences(paths, count, seed, show):
    reading = await SourceReader(SourceSettings(source_seconds=300)).read(paths)
    passed, plain, totals = Counter(), Counter(), Counter()
    for document in reading.sources:
        for kind, source, words in seed_sentences(document.text, count, seed):
            library = PassageIndex(await split_passages([Source("Document", "document", source)]))
            is_real = kind.startswith("real")
            has_passed = await passes(library, Seeded("real" if is_real else kind, words, 1))
            totals[kind] += 1
            passed[kind] += has_passed
            plain[kind] += words in source
            if show and has_passed != is_real:
                print(f"  {kind}: {words!r} from {source!r}")
    print("\n| Kind | Passed | Substring |\n|---|---|---|")
    for kind, total in totals.items():
        print(f"| {kind} | {passed[kind]}/{total} | {plain[kind]}/{total} |")


def words_of(text):
    """A word split by a line break is one word."""
    return re.sub(r"(?<=[a-z]) ?-\n(?=[a-z])", "", text).split()


def some_words(text, rng):
    """6 to 24 words from anywhere in a run of prose."""
    words = words_of(text)
    start = rng.randrange(max(1, len(words) - 6))
    if start and re.search(r"(\b(not|no|never|cannot|neither|nor)|n['’]t)\W*$", words[start - 1], re.I):
        start -= 1  # the check takes cutting off a negation for an alteration
    words = words[start : start + rng.randint(6, 24)]
    is_prose = sum(word.isalpha() for word in words) >= max(5, len(words) * 0.6)
    return words if is_prose else None


def retype(words, rng):
    text = "".join(word + rng.choice([" "] * 6 + ["\n", "  ", "\xa0"]) for word in words).strip()
    return re.sub(r'"(?=\w)', "“", text).replace('"', "”").replace("'", "’")


def change_number(words, rng):
    text = " ".join(words)
    digits = [found.start() for found in re.finditer("[0-9]", text)]
    if not digits:
        return None
    at = rng.choice(digits)
    other = rng.choice([str((int(text[at]) + rng.randint(1, 9)) % 10), text[at] + "0", "1." + text[at]])
    return (text[:at] + other + text[at + 1 :]).split()


def change_negation(words, rng):
    if "not" in words:
        at = words.index("not")
        return words[:at] + rng.choice([[], ["…"]]) + words[at + 1 :] if at < len(words) - 1 else None
    at = rng.randrange(1, len(words))
    return [*words[:at], "not", *words[at:]]


def invent_ending(words, rng):
    return words[: rng.randrange(len(words))] + INVENTED.split()[rng.randrange(8) :]


async def passes(library, quotation):
    citations = (await library.check(quotation.report)).citations
    if quotation.kind == "real":
        return bool(citations) and all(citation.supported for citation in citations)
    return any(citation.supported for citation in citations)


async def measure(path, count, seed, show):
    reading = await SourceReader(SourceSettings(source_seconds=300)).read([path])
    if reading.unread:
        print(f"{path.name}: {reading.unread[0].reason}")
        return
    library = PassageIndex(await split_passages(reading.sources))
    seeded = seed_quotations(library.passages, count, seed)
    started = time.perf_counter()
    checked = [await passes(library, quotation) for quotation in seeded]
    each = (time.perf_counter() - started) / count
    plain = [quotation.words in reading.sources[0].text for quotation in seeded]
    cells = [
        f"{sum(results[half::2])}/{len(results[half::2])}" for results in (checked, plain) for half in (0, 1)
    ]
    print(f"| {path.name} | {len(library.passages)} | {' | '.join(cells)} | {each * 1000:.1f} |")
    for quotation, passed in zip(seeded, checked, strict=True):
        if show and passed != (quotation.kind == "real"):
            checked = await library.check(quotation.report)
            print(f"  {quotation.kind}: {checked.text!r} {[each.sentence for each in checked.citations]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("documents", nargs="+", type=Path)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", action="store_true", help="print each quotation that was judged wrongly")
    arguments = parser.parse_args()
    print(
        "| Document | Passages | Real passed | Altered passed | Substring: real | Substring: altered | ms |"
    )
    print("|---|---|---|---|---|---|---|")
    for path in arguments.documents:
        asyncio.run(measure(path, arguments.count, arguments.seed, arguments.show))
    asyncio.run(measure_sentences(arguments.documents, arguments.count // 4, arguments.seed, arguments.show))


if __name__ == "__main__":
    main()
