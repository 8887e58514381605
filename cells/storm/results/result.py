"""The result object. Its first keys are those of nodecode-storm; the rest extend it."""

from dataclasses import asdict

from cells.storm.panels.record import PanelRecord, citations_of, name_of
from cells.storm.replies import Json
from cells.storm.verdicts.agreement import agreement_of
from cells.storm.verdicts.ranking import ranking_of
from cells.storm.verdicts.verdict import Verdict
from storage.tables.storm import CallState, PanelCallData, PanelState, Step

NO_SOURCES = "No sources were read: this rests on the models’ own knowledge."


def failure_object(error: str, hint: str) -> Json:
    return {"success": False, "error": error, "hint": hint}


def result_object(record: PanelRecord) -> Json:
    panel, verdict = record.panel, record.verdict
    if verdict is None:
        stopped = (
            "The panel was stopped." if panel.state == PanelState.STOPPED else "The panel has not ended."
        )
        return failure_object(panel.error or stopped, panel.hint or "What was finished is kept.")
    reports, ranking = record.finished(Step.REPORT), ranking_of(verdict, record.rankings)
    return {
        "success": True,
        "panel": {
            "seat_reports": [_paper(call) for call in reports],
            "synthesis": synthesis(verdict),
            **verdict.model_dump(mode="json", include={"contradictions", "unresolved"}),
            **verdict.model_dump(mode="json", include={"recommendation", "reason", "consensus"}),
            "agreement": asdict(agreement_of(verdict, record.missing)),
            "ranking": asdict(ranking) if ranking else None,
            **verdict.model_dump(mode="json", include={"positions", "would_change"}),
            "rebuttals": [_paper(call) for call in record.finished(Step.REBUTTAL)],
            "blind_spots": record.blind_spots,
            "missing": [author._asdict() for author in record.missing],
            "notes": [grounding_note(record), *caveats(record), *source_notes(record)],
        },
        "calls": [_named(call) for call in reports],
        "id": panel.id,
        "topic": panel.question,
        "seats": [
            asdict(seat) | {"follow_up_questions": record.questions_of(seat.name)} for seat in record.seats
        ],
        "lineup": panel.lineup,
        "judge": panel.judge,
        "judge_sat_on_panel": record.judge_sat_on_panel,
        "sources": [asdict(source) for source in record.sources],
        "unread_sources": panel.unread,
        "usage": asdict(record.usage) | {"seconds": round(panel.seconds, 2)},
    }


def synthesis(verdict: Verdict) -> str:
    agreed = " ".join(point.claim for point in verdict.consensus)
    disputed = [
        f"Contradiction ({each.weight or 'unweighed'}): {each.claim}" for each in verdict.contradictions
    ]
    return "\n".join([verdict.advice, *([f"Consensus: {agreed}"] if agreed else []), *disputed])


def grounding_note(record: PanelRecord) -> str:
    if not record.sources:
        return NO_SOURCES
    read = "1 source was read" if len(record.sources) == 1 else f"{len(record.sources)} sources were read"
    citations = record.citations
    if not citations:
        return f"{read}, but no seat quoted anything, so no claim is borne out."
    failed = sum(not citation.supported for citation in citations)
    return f"{read}. The seats’ quotations: {len(citations) - failed} verified, {failed} unsupported."


def caveats(record: PanelRecord) -> list[str]:
    """All that a reader of the verdict must know was missing, cut or condensed."""
    panel = record.panel
    changed = f"{panel.first_judge} was to judge, and failed. The asker chose {panel.judge} in its place."
    notes = [changed] if panel.first_judge else []
    notes += [f"Missing: {name_of(call)} failed." for call in record.in_state(CallState.WAIVED)]
    if panel.rank and not record.rankings:
        notes.append("No model could rank the others’ reports, so there is no ranking.")
    notes += [
        f"{name_of(call)} was cut off at the token limit."
        for call in record.finished(Step.REPORT, Step.REBUTTAL, Step.FIRST_READING, Step.VERDICT)
        if call.cut_off
    ]
    if (verdict := record.verdict) and (verdict.condensed or verdict.shortened):
        ways = {"as summaries": verdict.condensed, "with the middle left out": verdict.shortened}
        how = " and ".join(f"{count} {way}" for way, count in ways.items() if count)
        notes.insert(0, f"The reports were too long for the judge’s context, so it read {how}.")
    return notes + [f"Couldn’t read {source.origin}: {source.reason}" for source in record.unread]


def source_notes(record: PanelRecord) -> list[str]:
    """A line for each source whose text differs from its file."""
    return [f"{each.title} · {each.note}" for each in record.sources if each.note]


def judged_by(record: PanelRecord) -> str:
    return f"Judged by {record.panel.judge}" + ", which also sat on the panel" * record.judge_sat_on_panel


def spending(record: PanelRecord) -> str:
    usage, seconds = record.usage, record.panel.seconds
    parts = [f"{usage.calls} call{'s' * (usage.calls != 1)}"]
    if tokens := usage.input_tokens + usage.output_tokens:  # Some servers don't count them.
        parts.append(f"{tokens:,} tokens")
    if tokens and usage.cost is not None:
        parts.append(f"${usage.cost:.2f}" if usage.cost >= 0.1 else f"${usage.cost:.4f}")
    minutes, rest = divmod(round(seconds), 60)
    return " · ".join([*parts, f"{minutes} min {rest} s" if minutes else f"{seconds:.1f} s"])


def _named(call: PanelCallData) -> Json:
    return {"seat": call.seat, "model": call.model}


def _paper(call: PanelCallData) -> Json:
    citations = [asdict(citation) for citation in citations_of(call)]
    return _named(call) | {"findings": call.text, "cut_off": call.cut_off, "citations": citations}
