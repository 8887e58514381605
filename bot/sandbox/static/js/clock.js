// The sandbox's time in the person's zone, and the buttons that move it on.

import { byId, h } from "./dom.js";

const STEPS = {
  five_minutes: "+5 min",
  hour: "+1 hour",
  morning: "Next morning",
  day: "+1 day",
  week: "+1 week",
  month: "+1 month",
};

export class Clock {
  #session;

  constructor(session) {
    this.#session = session;
    const button = ([step, label]) => h("button", { onclick: () => session.act("clock", { step }) }, label);
    byId("steps").append(...Object.entries(STEPS).map(button));
    setInterval(() => session.state && this.draw(), 1000);
  }

  draw() {
    const { now, state } = this.#session;
    const options = { weekday: "short", month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };
    const city = state.me.tz.split("/").at(-1).replaceAll("_", " ");
    byId("time").replaceChildren(h("strong", {}, this.#session.format(now, options)), ` in ${city}`);
  }
}
