"""A person's day through actions alone. It runs in a process of its own, which has imported nothing yet."""

import asyncio
import json
import sys
from contextlib import aclosing, closing

from cells.actions.core import Core, CoreSettings
from cells.actions.items import changing, filing
from cells.actions.storm import panels, verdicts
from cells.kit.actor import Actor
from storage.database import Database
from storage.migrate import migrate

ADA = Actor("T1", "U0ADA")


async def main(database_url, settings):
    with closing(Database(database_url)) as database:
        migrate(database.engine)
        async with aclosing(Core(CoreSettings.model_validate_json(settings), database)) as core:
            promise = await filing.file_promise(core, ADA, filing.NewPromise(text="Send the deck"))
            card = await filing.file_card(
                core, ADA, filing.NewCard(question="Which day?", options=("Mon", "Fri"))
            )
            answer = changing.CardAnswer(item=card.item.number, option="Fri")
            answered = await changing.answer(core, ADA, answer)
            new = panels.NewPanel(
                question="Ship on Friday?", seats=("operations", "support"), is_posted=False
            )
            panel = await panels.start_panel(core, ADA, new)
            record = await panels.run_panel(core, ADA, panels.OnePanel(panel=panel.id))
            decided = await verdicts.adopt_verdict(core, ADA, verdicts.Adoption(panel=panel.id))
    items = [receipt.item for receipt in (promise, answered, decided.receipt)]
    seen = {
        "items": [(item.kind, item.text) for item in items],
        "answer": answered.item.answer,
        "panel": record.panel.state,
        "packages": sorted({name.partition(".")[0] for name in sys.modules}),
    }
    print(json.dumps(seen))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
