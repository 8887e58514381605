// The middle of the page: a conversation with its thread, or App Home.

import { drawBlocks } from "./blocks.js";
import { Composer } from "./composer.js";
import { byId, h, patch } from "./dom.js";
import { icon } from "./icons.js";
import { avatar } from "./message.js";
import { Surface } from "./surface.js";
import { Timeline } from "./timeline.js";
import { drawWelcome } from "./welcome.js";

export const badgeOf = (session, { kind, name }) => (kind === "im" ? avatar(session, name) : icon(kind));

export class Conversation {
  #session;
  #messages;
  #replies;
  #composer;
  #replyComposer;
  #announced = null;

  constructor(session) {
    this.#session = session;
    this.#messages = new Timeline(session, byId("messages"));
    this.#replies = new Timeline(session, byId("replies"));
    this.#composer = new Composer(session, byId("composer"), () => this.#messages.jumpToEnd());
    this.#replyComposer = new Composer(session, byId("reply-composer"), () => this.#replies.jumpToEnd());
    byId("close-thread").append(icon("close"));
    byId("close-thread").addEventListener("click", () => session.go({ channel: session.place.channel }));
  }

  draw() {
    const { home } = this.#session.place;
    byId("home").hidden = !home;
    byId("messages").hidden = byId("composer").hidden = home;
    this.#drawHeader();
    if (home) this.#drawHome();
    else this.#drawMessages();
    this.#drawThread();
    this.#announce();
  }

  #drawHeader() {
    const session = this.#session;
    const { conversation, place } = session;
    byId("title").replaceChildren(badgeOf(session, conversation), conversation.name);
    const tab = (label, home) => {
      const attributes = { role: "tab", "aria-selected": String(home === Boolean(place.home)) };
      return [
        `${label} ${place.home}`,
        () => h("button", { ...attributes, onclick: () => session.go({ home }) }, label),
      ];
    };
    patch(byId("tabs"), session.inApp ? [tab("Home", true), tab("Messages", false)] : []);
  }

  #drawHome() {
    const { home, context } = this.#session.state;
    const draw = () => drawBlocks(home.blocks, new Surface(this.#session, { view: home.id }));
    const waiting = ["waiting", () => h("p", { class: "hint" }, "Nothing has been published here yet.")];
    patch(byId("home"), [home ? [`${context} ${home.revision}`, draw] : waiting]);
  }

  #drawMessages() {
    const { id, name, kind, has_bot: hasBot, messages } = this.#session.conversation;
    const replyCounts = new Map();
    for (const { thread_ts: parent } of messages) replyCounts.set(parent, (replyCounts.get(parent) ?? 0) + 1);
    const opening = [
      `${id} ${hasBot}`,
      () => drawWelcome(this.#session, (words) => this.#composer.fill(words)),
    ];
    this.#messages.show(
      id,
      messages.filter((each) => !each.thread_ts),
      { replyCounts, opening },
    );
    this.#composer.aim(id, null, `Message ${kind === "im" ? "" : "#"}${name}`);
  }

  #drawThread() {
    const { conversation, place } = this.#session;
    const thread = conversation.messages.filter(
      (each) => place.thread && [each.ts, each.thread_ts].includes(place.thread),
    );
    byId("thread").hidden = !thread.length;
    this.#replies.show(place.thread, thread);
    this.#replyComposer.aim(conversation.id, place.thread, "Reply…");
  }

  /** Tells the bot when one of its tabs comes into view, as Slack does, and again if it was away. */
  #announce() {
    const { inApp, place, state } = this.#session;
    const tab = place.home ? "home" : "messages";
    const visit = inApp && state.bot.connected ? `${state.context} ${tab}` : null;
    if (visit && visit !== this.#announced) this.#session.act("open", { tab });
    this.#announced = visit;
  }
}
