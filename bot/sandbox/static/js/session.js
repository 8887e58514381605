// Who is signed in, where they are looking, and their line to the sandbox.

import { notify } from "./overlays.js";

const RETRY_MILLISECONDS = 1000;
const FIRST_USER = "U0ADA";

export class Session {
  /** The last snapshot from the server: see page/snapshot.py. */
  state = null;
  reachable = true;
  #clockAhead = 0;
  #poll = new AbortController();
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
    const address = new URLSearchParams(location.hash.slice(1));
    this.user = address.get("user") ?? FIRST_USER;
    /** `channel` is null for the DM with the bot, which has another id for each person. */
    this.place = placeOfPermalink(location) ?? {
      channel: address.get("channel"),
      thread: address.get("thread"),
      home: address.has("home"),
    };
  }

  get now() {
    return Date.now() / 1000 + this.#clockAhead;
  }

  get conversation() {
    const find = (id) => this.state.conversations.find((each) => each.id === id);
    return find(this.place.channel) ?? find(this.state.me.dm);
  }

  get inApp() {
    return this.conversation.id === this.state.me.dm;
  }

  format(seconds, options) {
    return new Date(seconds * 1000).toLocaleString("en-US", { timeZone: this.state.me.tz, ...options });
  }

  go({ channel = null, thread = null, home = false }) {
    this.place = { channel, thread, home };
    this.#remember();
    this.#onChange();
  }

  signIn(user) {
    this.user = user;
    if (this.inApp) this.place = { ...this.place, channel: null, thread: null };
    this.#remember();
    this.#poll.abort();
  }

  /** Does something as this person. Resolves to the answer, or to null once the reason has been shown. */
  act(name, details) {
    return this.#post(name, JSON.stringify(details));
  }

  upload(file) {
    return this.#post(`upload?${new URLSearchParams({ name: file.name })}`, file);
  }

  /** Keeps `state` up to date for as long as the page is open, through restarts of the sandbox. */
  async follow() {
    for (;;) {
      const state = await this.#nextState();
      if (state) this.#take(state);
      if (this.state) this.#onChange();
      if (!this.reachable) await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }

  async #nextState() {
    this.#poll = new AbortController();
    const query = new URLSearchParams({
      since: this.state?.revision ?? -1,
      context: this.state?.context ?? "",
    });
    try {
      const response = await fetch(`/page/${this.user}/state?${query}`, { signal: this.#poll.signal });
      this.reachable = response.ok;
      if (response.ok) return await response.json();
      this.user = FIRST_USER;
    } catch (error) {
      this.reachable = error.name === "AbortError";
    }
    return null;
  }

  #take(state) {
    const known = new Map(
      this.state?.conversations.flatMap((each) => each.messages).map((each) => [each.ts, each]),
    );
    for (const conversation of state.conversations) {
      conversation.messages = conversation.messages
        .map((each) => (each.blocks ? each : known.get(each.ts)))
        .filter(Boolean);
    }
    this.#clockAhead = state.now - Date.now() / 1000;
    this.state = state;
  }

  async #post(path, body) {
    try {
      const response = await fetch(`/page/${this.user}/${path}`, { method: "POST", body });
      if (response.ok) return await response.json();
      notify(response.status === 400 ? (await response.json()).error : await response.text());
    } catch {
      notify("The sandbox is not running.");
    }
    return null;
  }

  #remember() {
    const parts = Object.entries({ user: this.user, ...this.place }).filter(([, value]) => value);
    history.replaceState(null, "", `/#${new URLSearchParams(parts)}`);
  }
}

/** Where a link from chat.getPermalink leads, or null for any other address. */
export function placeOfPermalink(url) {
  const match = url.origin === location.origin && url.pathname.match(/^\/archives\/(\w+)\/p(\d+)(\d{6})$/);
  if (!match) return null;
  return {
    channel: match[1],
    thread: new URLSearchParams(url.search).get("thread_ts") ?? `${match[2]}.${match[3]}`,
  };
}
