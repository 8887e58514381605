// What floats over the page: notices, menus and confirmations.

import { byId, h, text } from "./dom.js";
import { icon } from "./icons.js";

const NOTICES_SHOWN = 3;
const MARGIN = 8;

export function notify(sentence) {
  const notices = byId("notices");
  const dismiss = h(
    "button",
    { class: "icon", "aria-label": "Dismiss", onclick: () => notice.remove() },
    icon("close"),
  );
  const notice = h("div", { role: "alert" }, h("span", {}, sentence), dismiss);
  const others = [...notices.children].filter((each) => each.textContent !== sentence);
  notices.replaceChildren(...[...others, notice].slice(-NOTICES_SHOWN));
  // Shown anew, so that it lies over a modal that opened since.
  notices.togglePopover(false);
  notices.showPopover();
}

/** A menu of {label, choose} beside `anchor`. */
export function openMenu(anchor, items) {
  const buttons = items.map(({ label, choose }) => {
    const onclick = () => {
      menu.hidePopover();
      choose();
    };
    return h("button", { type: "button", role: "menuitem", onclick }, label);
  });
  const onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    buttons.at((buttons.indexOf(document.activeElement) + step) % buttons.length).focus();
  };
  const ontoggle = (event) => event.newState === "closed" && menu.remove();
  const menu = h("div", { class: "menu", role: "menu", popover: "auto", onkeydown, ontoggle }, buttons);
  (anchor.closest("dialog") ?? document.body).append(menu);
  const box = anchor.getBoundingClientRect();
  menu.showPopover();
  const fitsBelow = box.bottom + menu.offsetHeight + MARGIN < innerHeight;
  menu.style.top = `${fitsBelow ? box.bottom + 4 : Math.max(MARGIN, box.top - menu.offsetHeight - 4)}px`;
  menu.style.left = `${Math.max(MARGIN, Math.min(box.left, innerWidth - menu.offsetWidth - MARGIN))}px`;
  buttons[0].focus();
}

/** Resolves to whether the person agrees to Block Kit's confirmation object. */
export function confirmed({ title, text: question, confirm, deny, style = "primary" }) {
  const form = h(
    "form",
    { method: "dialog" },
    h("header", {}, h("h2", {}, title.text)),
    h("div", { class: "scroller" }, text(question)),
    h(
      "footer",
      {},
      h("button", { class: "button" }, deny.text),
      h("button", { class: `button ${style}`, value: "yes" }, confirm.text),
    ),
  );
  const dialog = document.body.appendChild(
    h("dialog", { role: "alertdialog", "aria-label": title.text }, form),
  );
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
