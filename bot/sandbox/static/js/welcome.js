// What stands at the top of a conversation: for a newcomer, things to try.

import { h } from "./dom.js";
import { avatar } from "./message.js";

const IN_THE_DM = [
  ["Make a promise", "/hyperactive promise send Ben the deck by Friday"],
  ["Set a goal", "/hyperactive goal week Ship the beta --follow-up tomorrow"],
  ["Leave a question", "/hyperactive ask Move standup to 10? --recommend yes --stakes low"],
  ["Or just say it", "I want the draft out by Tuesday"],
];
const IN_A_CHANNEL = [
  ["Start a stand-up", "/hyperactive checkin every weekday at 9:30"],
  ["Log a decision", "/hyperactive decide We use Postgres --share"],
];

export function drawWelcome(session, onPick) {
  const { conversation, inApp, state } = session;
  const suggestion = ([title, words]) =>
    h(
      "button",
      { class: "suggestion", onclick: () => onPick(words) },
      h("strong", {}, title),
      h("span", {}, words),
    );
  const suggestions = inApp ? IN_THE_DM : IN_A_CHANNEL;
  const name = conversation.kind === "im" ? conversation.name : `#${conversation.name}`;
  const inChannel = conversation.has_bot
    ? `${state.bot.name} is here. Mention @${state.bot.name} to talk to it.`
    : `${state.bot.name} is not in this conversation, but its commands work here too.`;
  const inDm =
    "This is a stand-in for Slack on your own machine. Send one of these, then move the clock at the top to see it come back.";
  return h(
    "section",
    { class: "welcome", "aria-label": "Things to try" },
    h("h3", {}, inApp && avatar(session, name), inApp ? `Hi, ${state.me.name}!` : name),
    h("p", {}, inApp ? inDm : inChannel),
    h("div", {}, suggestions.map(suggestion)),
  );
}
