import re

from cells.storm.quotations.citations import Citation
from cells.storm.verdicts.agreement import agreement_of
from cells.storm.verdicts.verdict import Verdict
from tests.support.model_server import Reply
from tests.support.panel_models import VERDICT, seat_of


async def test_agreement_is_counted_by_seat_and_model_from_the_reports_that_the_judge_places(room, models):
    def report(request):
        return "No." if (seat_of(request), request.body["model"]) == ("support", "model-b") else "Yes."

    def verdict(request):
        said = re.findall(r"Report (\d+)\n<report.*\n(\w+)", request.text)
        sides = {word: [int(number) for number, each in said if each == word] for word in ("Yes", "No")}
        return VERDICT | {"reports_for": [*sides["Yes"], 99], "reports_against": sides["No"]}

    models.report, models.verdict = report, verdict
    agreement = (await room.ask(lineup=("model-a", "model-b")))["panel"]["agreement"]
    assert agreement["summary"] == (
        "A majority: the recommendation has the backing of 1 of 2 seats, in 3 of 4 reports from 2 models. "
        "Split between models: support."
    )
    assert agreement["models"] == {"backing": 1, "opposing": 0, "split": 1, "total": 2}


def test_a_verdict_of_the_first_release_opens_and_is_counted_from_its_contradictions():
    evidence = {"quote": "a b c", "passage": 1, "source": "s", "origin": "o", "claim": "", "reason": ""}
    stored = VERDICT | {"consensus": [{"claim": "It works.", "evidence": evidence | {"supported": True}}]}
    verdict = Verdict.model_validate(stored)
    assert verdict.consensus[0].evidence == Citation(**evidence, supported=True)
    assert agreement_of(verdict).summary == "The seats differ on 1 point, where they stand 1 to 1."


async def test_the_judge_reads_the_whole_sentence(room, models):
    room.files["memo.txt"] = "We met. We do not believe that the vendor can deliver on time. We left."
    models.report = 'Good news: "the vendor can deliver on time" [1].'
    await room.ask()
    read = models.asked("verdict")[0].text
    assert "⟦unsupported: cuts off a negation⟧" in read
    assert "passage 1: We do not believe that the vendor can deliver on time.⟧" in read


async def test_a_panel_that_lost_a_seat_is_not_unanimous(room, models):
    models.report = lambda request: Reply(status=404) if seat_of(request) == "legal" else "Yes."
    models.verdict = VERDICT | {"reports_for": [1, 2]}
    await room.ask(seats=("operations", "support", "legal"))
    agreement = (await room.go_on(room.panels.resume, True))["panel"]["agreement"]
    assert agreement["summary"] == (
        "Incomplete: the recommendation has the backing of 2 of 3 seats. No report from legal."
    )
