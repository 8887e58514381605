"""The verdict, short enough to read in twenty seconds, and the table of who stands where."""

from collections.abc import Sequence

from bot.slack.blocks import Block, actions, button, context, section, table
from bot.slack.text import clip, defuse
from bot.storm.ids import ActionId, token_of
from bot.storm.wording import first_few, line, source_name
from cells.storm.panels.record import PanelRecord
from cells.storm.results.result import caveats, grounding_note, judged_by, source_notes, spending
from cells.storm.verdicts.agreement import agreement_of
from cells.storm.verdicts.ranking import ranking_of
from cells.storm.verdicts.verdict import Claim, Verdict

POINTS_SHOWN = 3
CAVEATS_SHOWN = 5
TABLE_ROWS = 12
POINT_LENGTH = 200
SECTION_LENGTH = 3000


def verdict_blocks(record: PanelRecord) -> list[Block]:
    verdict, token, grounded = record.verdict, token_of(record.panel), bool(record.sources)
    if verdict is None:
        return []
    agreed = [f"• {line(each.claim, POINT_LENGTH)}{_evidence(each, grounded)}" for each in verdict.consensus]
    disputed = [
        f"• {line(each.claim, POINT_LENGTH)}  _({line(each.sides_in_words, 160)})_{_evidence(each, grounded)}"
        for each in verdict.contradictions
    ]
    warnings = first_few([f":warning: {line(note, 250)}" for note in caveats(record)], CAVEATS_SHOWN)
    notes = first_few([line(note, 250) for note in source_notes(record)], CAVEATS_SHOWN)
    return [
        *_decided(record),
        section(f"*Recommendation*\n{line(verdict.advice, 900)}"),
        section(f"*Agreement*\n{line(agreement_of(verdict, record.missing).summary, 500)}"),
        *_ranking(record, verdict),
        *_points("What would change it", [line(verdict.would_change, 400)] if verdict.would_change else []),
        *_points("Consensus", agreed),
        *_points("Contradictions", disputed),
        *_points("Unresolved", [f"• {line(point, POINT_LENGTH)}" for point in verdict.unresolved]),
        *_points("Nobody raised", [f"• {line(spot, POINT_LENGTH)}" for spot in record.blind_spots]),
        context("\n".join([*warnings, grounding_note(record), *notes])),
        actions(
            button("Adopt as decision", ActionId.ADOPT, token, "primary"),
            button("Decide otherwise", ActionId.DECIDE_OTHERWISE, token),
            button("Full report", ActionId.FULL_REPORT, token),
        ),
        context(f"{line(judged_by(record), 150)} · {spending(record)}"),
    ]


def _ranking(record: PanelRecord, verdict: Verdict) -> list[Block]:
    ranking = ranking_of(verdict, record.rankings)
    if ranking is None:
        return []
    heading = "The models’ blind ranking" + " differs from the judge" * ranking.differs
    return _points(heading, [line(ranking.summary, 700)])


def _decided(record: PanelRecord) -> list[Block]:
    decided, asker = record.decided, f"<@{record.panel.owner_id}>"
    if decided is None:
        return []
    text = f"🧭 *{asker} decided otherwise:* {line(decided.choice, 400)}"
    if decided.is_adopted:
        text = f"🧭 *{asker} adopted this recommendation.*"
    if decided.is_revised:  # What it says now is private until it is shared.
        text = f"🧭 *{asker} decided, and has since revised the decision.*"
    if decided.is_shared:
        return [section(f"{text}\nIt is in this channel's log.")]
    return [section(text, button("Share", ActionId.SHARE, token_of(record.panel)))]


def stands_table(record: PanelRecord, verdict: Verdict) -> list[Block]:
    if not verdict.contradictions:
        return []
    header, *rows = verdict.stands([seat.name for seat in record.seats])
    cells = [[clip(defuse(cell), POINT_LENGTH) for cell in row] for row in (header, *rows[:TABLE_ROWS])]
    more = f" (the first {TABLE_ROWS} of {len(rows)})" if len(rows) > TABLE_ROWS else ""
    return [section(f"*Who stands where*{more}"), table(cells)]


def _points(heading: str, lines: Sequence[str]) -> list[Block]:
    if not lines:
        return []
    shown = [f"*{heading}*", *first_few(lines, POINTS_SHOWN)]
    whole = "\n".join(shown)
    return [section(whole)] if len(whole) <= SECTION_LENGTH else [section(each) for each in shown]


def _evidence(point: Claim, grounded: bool) -> str:
    evidence = point.evidence
    if evidence is None:
        return "  _(no quotation)_" if grounded else ""
    quote = f"“{line(evidence.quote, 160)}”"
    whole = f"\n> _In full:_ {line(evidence.sentence, 1100)}" if evidence.is_excerpt else ""
    if not evidence.supported:
        return f"\n> :warning: *Unsupported*, {evidence.reason}: {quote}{whole}"
    source = source_name(evidence.source or "", evidence.origin or "")
    return f"\n> ✓ {quote} [{evidence.passage}] {source}{whole}"
