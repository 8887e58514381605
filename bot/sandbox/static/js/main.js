// Builds the page's parts, and draws them again whenever the session changes.

import { Clock } from "./clock.js";
import { Conversation } from "./conversation.js";
import { Health } from "./health.js";
import { Modal } from "./modal.js";
import { placeOfPermalink, Session } from "./session.js";
import { Sidebar } from "./sidebar.js";

const session = new Session(() => parts.forEach((part) => part.draw()));
const parts = [Clock, Sidebar, Conversation, Modal, Health].map((Part) => new Part(session));

document.addEventListener("click", (event) => {
  const link = event.target.closest(".text a");
  if (!link) return;
  event.preventDefault();
  const place = placeOfPermalink(link);
  if (place) session.go(place);
  else open(link.href, "_blank", "noopener,noreferrer");
});

session.follow();
