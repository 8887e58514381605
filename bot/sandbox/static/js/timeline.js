// A scrolling list of messages, which stays at its end unless the reader has scrolled up.

import { h, patch } from "./dom.js";
import { drawMessage } from "./message.js";

const NEAR_THE_END = 80;
const DAY = { weekday: "long", month: "long", day: "numeric" };

export class Timeline {
  #session;
  #element;
  #shown = null;
  #following = true;

  constructor(session, element) {
    this.#session = session;
    this.#element = element;
    element.addEventListener("scroll", () => {
      this.#following = element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_THE_END;
    });
    element.addEventListener("load", () => this.#keepUp(), true);
    new ResizeObserver(() => this.#keepUp()).observe(element);
  }

  /** `name` tells one list from another. `opening` is a [key, draw] pair for what stands above the first message. */
  show(name, messages, { replyCounts = new Map(), opening } = {}) {
    const session = this.#session;
    const entries = opening ? [opening] : [];
    let previousDay = null;
    for (const message of messages) {
      const day = session.format(message.at, DAY);
      if (day !== previousDay) entries.push(this.#dayLine(day, message));
      previousDay = day;
      const replies = replyCounts.get(message.ts) ?? 0;
      const key = [session.state.context, message.ts, message.revision, replies].join();
      entries.push([key, () => drawMessage(session, message, replies)]);
    }
    if (name !== this.#shown) this.#following = true;
    this.#shown = name;
    patch(this.#element, entries);
    this.#keepUp();
  }

  jumpToEnd() {
    this.#following = true;
    this.#keepUp();
  }

  #keepUp() {
    if (this.#following) this.#element.scrollTop = this.#element.scrollHeight;
  }

  #dayLine(day, message) {
    const dateOf = (seconds) => this.#session.format(seconds, { dateStyle: "short" });
    const label = dateOf(message.at) === dateOf(this.#session.now) ? "Today" : day;
    return [`${label} ${message.ts}`, () => h("div", { class: "day" }, h("span", {}, label))];
  }
}
