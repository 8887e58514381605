// Says when the sandbox or the bot is away, and when the bot did what Slack would not accept.

import { byId } from "./dom.js";
import { notify } from "./overlays.js";

export class Health {
  #session;
  #seen = null;

  constructor(session) {
    this.#session = session;
  }

  draw() {
    const { reachable, state } = this.#session;
    const { bot, violations, missed_events: missed } = state;
    const banner = byId("offline");
    banner.hidden = reachable && bot.connected;
    banner.textContent = reachable
      ? `${bot.name} is not connected.`
      : "The sandbox is not running. Trying again…";
    const seen = this.#seen ?? { violations: violations.length, missed };
    for (const violation of violations.slice(seen.violations))
      notify(`Slack would have refused ${violation}`);
    if (missed > seen.missed) notify(`${bot.name} did not acknowledge an event within 3 seconds.`);
    this.#seen = { violations: violations.length, missed };
  }
}
