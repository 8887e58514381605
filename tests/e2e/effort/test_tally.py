from tests.support.model_server import ModelServer, Reply


async def test_the_team_sees_taps_on_think_harder_and_tokens_by_level(start_bot, jev, ada, ben):
    async with ModelServer() as model:
        providers = {"alpha": model.provider(effort_carrier="reasoning_effort")}
        await start_bot(model="alpha/model-a", providers=providers, effortless={"judge_timeout_seconds": 30})
        jev.effort = "low"
        spent = {"First": 10, "Second": 30, "Third": 400, "Fourth": 1500}
        model.script(*(Reply(text, output_tokens=2000, reasoning_tokens=n) for text, n in spent.items()))
        await ben.ask("What is the time in Lima?", containing="Effort")
        answer = await ada.ask("Is my secret plan sound?", containing="Effort")
        old_copy = answer.frozen()
        await ada.tap(answer, "Think harder", wait=False)
        again = await ada.wait_for_dm("Effort: medium")
        await ada.tap(old_copy, "Think harder")
        await ada.tap(again, "Think harder", wait=False)
        await ada.wait_for_dm("Effort: high")
        text = (await ben.command("/effortless")).text
    assert "2 answers · Think harder on 1 (50%) · 40 reasoning tokens, 20 an answer" in text
    assert "1 answer · Think harder on 1 (100%) · 400 reasoning tokens" in text
    assert "1 answer · Think harder on 0 (0%) · 1,500 reasoning tokens" in text
    assert "followed 1 of effortless's 2 picks (50%)" in text
    assert "secret" not in text
