// One message: its author, blocks, files, thread link and hover tools.

import { drawBlocks } from "./blocks.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { openMenu } from "./overlays.js";
import { Surface } from "./surface.js";

const EMOJI = { white_check_mark: "✅", pushpin: "📌", eyes: "👀", "+1": "👍", incoming_envelope: "📨" };

export function avatar(session, name) {
  if (name === session.state.bot.name) return h("img", { class: "avatar", src: "/static/icon.svg", alt: "" });
  const element = h("span", { class: "avatar", "aria-hidden": "true", "data-initial": name[0] });
  element.style.setProperty("--hue", (name.codePointAt(0) * 170 + 320) % 360);
  return element;
}

function drawFile(file) {
  const download = { href: file.permalink, download: file.name };
  if (file.is_image) {
    return h(
      "a",
      { class: "preview", ...download },
      file.title,
      h("img", { src: file.permalink, alt: file.title }),
    );
  }
  const size = file.size < 1000 ? `${file.size} B` : `${Math.round(file.size / 1000)} kB`;
  const details = h("span", {}, h("strong", {}, file.title), h("small", {}, `${file.name} · ${size}`));
  return h("a", { class: "file", ...download }, icon("file"), details);
}

function drawReactions(session, { channel, ts, reactions }) {
  const pills = Object.entries(reactions).map(([name, users]) => {
    const attributes = {
      "aria-label": `:${name}: ${users.length}`,
      "aria-pressed": String(users.includes(session.state.me.id)),
      onclick: () => session.act("react", { name, channel, ts }),
    };
    return h("button", attributes, `${EMOJI[name] ?? `:${name}:`} ${users.length}`);
  });
  return pills.length && h("div", { class: "reactions" }, pills);
}

function tools(session, message, openThread) {
  const { channel, ts } = message;
  const shortcuts = session.state.shortcuts.map((name) => ({
    label: name,
    choose: () => session.act("shortcut", { name, channel, ts }),
  }));
  const forward = {
    label: `Forward to ${session.state.bot.name}`,
    choose: () => session.act("forward", { channel, ts }),
  };
  const reactions = Object.entries(EMOJI).map(([name, emoji]) => ({
    label: `${emoji} :${name}:`,
    choose: () => session.act("react", { name, channel, ts }),
  }));
  const tool = (label, name, onclick) =>
    h("button", { class: "icon", "aria-label": label, title: label, onclick }, icon(name));
  return h(
    "div",
    { class: "tools" },
    tool("Add reaction", "react", (event) => openMenu(event.currentTarget, reactions)),
    tool("Reply in thread", "thread", openThread),
    tool("More actions", "more", (event) => openMenu(event.currentTarget, [...shortcuts, forward])),
  );
}

export function drawMessage(session, message, replyCount) {
  const { channel, ts } = message;
  const openThread = () => session.go({ channel, thread: message.thread_ts ?? ts });
  const byline = h(
    "div",
    { class: "byline" },
    h("strong", {}, message.author),
    message.user === session.state.bot.id && h("span", { class: "tag" }, "APP"),
    h("time", {}, session.format(message.at, { timeStyle: "short" })),
  );
  const replies = `${replyCount} ${replyCount === 1 ? "reply" : "replies"}`;
  return h(
    "article",
    {
      class: message.ephemeral ? "message ephemeral" : "message",
      "aria-label": message.author,
      "aria-busy": String(message.streaming),
    },
    message.ephemeral && h("div", { class: "only-you" }, icon("eye"), "Only visible to you"),
    avatar(session, message.author),
    h(
      "div",
      { class: "body" },
      byline,
      drawBlocks(message.blocks, new Surface(session, { channel, ts })),
      message.files.length && h("div", { class: "files" }, message.files.map(drawFile)),
      drawReactions(session, message),
      replyCount && h("button", { class: "replies", onclick: openThread }, replies),
    ),
    !message.ephemeral && tools(session, message, openThread),
  );
}
