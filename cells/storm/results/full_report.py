"""A finished panel as Markdown."""

from collections.abc import Iterable, Iterator

from cells.storm.panels.record import PanelRecord, citations_of
from cells.storm.quotations.citations import Citation
from cells.storm.results.result import caveats, grounding_note, judged_by, source_notes, spending
from cells.storm.verdicts.agreement import agreement_of
from cells.storm.verdicts.ranking import ranking_of
from cells.storm.verdicts.verdict import Claim, Verdict
from storage.tables.storm import PanelCallData, Step


def verdict_markdown(record: PanelRecord, verdict: Verdict) -> str:
    grounded = bool(record.sources)
    disputes = [
        _with_evidence(each, grounded, f" ({each.sides_in_words})") for each in verdict.contradictions
    ]
    return _paragraphs(
        f"# Panel #{record.panel.id}",
        _quoted(record.panel.question),
        f"## Recommendation\n\n{verdict.advice}",
        f"## Agreement\n\n{agreement_of(verdict, record.missing).summary}",
        _ranking(record, verdict),
        f"## What would change it\n\n{verdict.would_change}" if verdict.would_change else "",
        _listed("Consensus", (_with_evidence(point, grounded) for point in verdict.consensus)),
        _listed("Contradictions", disputes),
        _stands(record, verdict),
        _listed("Unresolved", verdict.unresolved),
        _listed("What nobody raised", record.blind_spots),
        _listed(
            "Notes",
            [
                grounding_note(record),
                *caveats(record),
                *source_notes(record),
                judged_by(record),
                spending(record),
            ],
        ),
    )


def full_markdown(record: PanelRecord, verdict: Verdict) -> str:
    seats = (
        "\n  - ".join([f"**{seat.name}** {seat.brief}", *seat.questions, *record.questions_of(seat.name)])
        for seat in record.seats
    )
    return _paragraphs(
        verdict_markdown(record, verdict),
        _listed("Seats", seats),
        _listed(
            "Sources",
            (": ".join(dict.fromkeys([each.title, each.origin])) for each in record.sources),
        ),
        *(part for call in record.finished(Step.REPORT, Step.REBUTTAL) for part in _paper(call)),
    )


def _paper(call: PanelCallData) -> Iterator[str]:
    kind = "Report" if call.step == Step.REPORT else "Answer to the contradictions"
    yield f"## {kind}: {call.seat}, on {call.model}"
    yield call.text
    if call.cut_off:
        yield "**Cut off at the token limit.**"
    if citations := citations_of(call):
        rows = ([_checked(each), each.quote, _where(each), each.sentence] for each in citations)
        yield _table(["Check", "Quotation", "Source", "The source’s sentence"], rows)


def _with_evidence(point: Claim, grounded: bool, aside: str = "") -> str:
    line, evidence = " ".join(point.claim.split()) + aside, point.evidence
    if evidence:
        quoted = f"{_checked(evidence)}: “{' '.join(evidence.quote.split())}” {_where(evidence)}"
        whole = f"\n  - The source’s sentence: “{evidence.sentence}”" if evidence.is_excerpt else ""
        return f"{line}\n  - {quoted}{whole}"
    return f"{line}\n  - No quotation bears this out." if grounded else line


def _checked(citation: Citation) -> str:
    return "Verified" if citation.supported else f"Unsupported ({citation.reason})"


def _where(citation: Citation) -> str:
    return f"[{citation.passage}] {citation.source}" if citation.source else ""


def _ranking(record: PanelRecord, verdict: Verdict) -> str:
    ranking = ranking_of(verdict, record.rankings)
    if ranking is None:
        return ""
    rows = (
        [each.name, str(each.models_place), str(each.judges_place or "–"), each.stand]
        for each in ranking.reports
    )
    table = _table(["Report", "The models’ place", "The judge’s place", "On the recommendation"], rows)
    return f"## Blind ranking\n\n{ranking.summary}\n\n{table}"


def _stands(record: PanelRecord, verdict: Verdict) -> str:
    if not verdict.contradictions:
        return ""
    header, *rows = verdict.stands([seat.name for seat in record.seats])
    return f"## Who stands where\n\n{_table(header, rows)}"


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    cells = ([" ".join(cell.split()).replace("|", "\\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def _listed(heading: str, entries: Iterable[str]) -> str:
    bullets = "\n".join(f"- {entry}" for entry in entries)
    return f"## {heading}\n\n{bullets}" if bullets else ""


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}" for line in text.splitlines())


def _paragraphs(*paragraphs: str) -> str:
    return "\n\n".join(paragraph.strip("\n") for paragraph in paragraphs if paragraph) + "\n"
