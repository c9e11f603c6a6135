// Connects the shopper's clicks and keys to the conversation. docs/chat.md lists the hooks for a page.

import * as conversation from "./conversation.js";
import * as editor from "./editor.js";
import { chat, notify, part, words } from "./elements.js";
import { tab } from "./memory.js";
import * as panel from "./panel.js";
import { scrollToLatest } from "./transcript.js";

const MAX_TEXT_LENGTH = 2000;
// The key code of anything typed into an input method. Safari ends the composition before Enter's keydown.
const COMPOSING = 229;

// As in frame.css.
const docked = matchMedia("(min-width: 1100px)");
const covering = matchMedia("(max-width: 640px)");
const input = part("input");
let opener = null;

function setOpen(isOpen) {
  tab.open = isOpen;
  document.documentElement.classList.toggle("chat-open", isOpen);
  for (const sibling of document.body.children) sibling.inert = sibling !== chat && isOpen && covering.matches;
}

function open(from) {
  opener = from;
  if (!tab.open) {
    setOpen(true);
    scrollToLatest();
  }
  conversation.connect();
  panel.drawStarters();
  // On a touch screen the keyboard would cover what the shopper came to see.
  (matchMedia("(pointer: coarse)").matches ? chat : input).focus();
}

function close() {
  editor.close();
  setOpen(false);
  (opener?.isConnected ? opener : document.querySelector(".chat-launcher")).focus();
}

function say(typed) {
  const text = typed.trim();
  if ([...text].length > MAX_TEXT_LENGTH) {
    input.value = typed;
    return notify(words.tooLong);
  }
  editor.close();
  return text ? conversation.take({ text }, { said: text, spoken: true }) : null;
}

function run(command, control) {
  const said = control.dataset.note ?? control.ariaLabel ?? control.textContent.trim();
  editor.close();
  const exchange = conversation.take({ command }, { said, spoken: "spoken" in control.dataset });
  // Among the chips the focus stays. Elsewhere it follows to the reply, from which Tab leads to the answers and cards.
  if (!document.activeElement.closest("#chat-needs, .chat-header")) exchange.focus({ preventScroll: true });
}

const actions = {
  close,
  "close-editor": editor.close,
  skip: () => (part("needs").querySelector(".chat-chip-edit") ?? part("needs").querySelector("button"))?.focus(),
  pick: (button) => panel.togglePick(Number(button.closest("[data-card]").dataset.card)),
  "clear-picks": () => {
    panel.setPicks([]);
    chat.focus();
  },
  compare: (button) => {
    run({ type: "compare", products: panel.picks() }, button);
    panel.setPicks([]);
  },
  erase: () => {
    editor.close();
    chat.focus();
    conversation.erase().catch((error) => notify(error.message));
  },
};

function onChatClick(event) {
  const control = event.target.closest("a, button");
  if (!editor.contains(event.target) && !control?.dataset.editor) editor.close();
  if (!control) return;
  const { command, action } = control.dataset;
  if (control.href && !docked.matches) setOpen(false);
  else if (action) actions[action](control);
  // The second half of a double click would land on whatever has moved into its place.
  else if (event.detail > 1) return;
  else if (control.dataset.editor) editor.open(control);
  else if (command) run(JSON.parse(command), control);
  else if ("say" in control.dataset) say(control.textContent).focus({ preventScroll: true });
}

function onPageClick(event) {
  const hook = event.target.closest("[data-chat-open], [data-chat-say]");
  if (!hook) return editor.close();
  event.preventDefault();
  open(hook);
  say(hook.dataset.chatSay ?? "");
}

function onSubmit(event) {
  const form = event.target;
  if (form === part("composer")) {
    const typed = input.value;
    input.value = "";
    say(typed);
  } else if (editor.contains(form)) {
    const command = editor.commandOf(form);
    if (command) run(command, form);
    else if (command === null) editor.close();
  } else if (form.matches("[data-chat-form]")) {
    open(form.elements.q);
    say(form.elements.q.value);
    form.reset();
  } else return;
  event.preventDefault();
}

function onKey(event) {
  if (event.isComposing || event.keyCode === COMPOSING) return;
  if (event.key === "Escape") (editor.isOpen() ? editor.close : close)();
  if (event.key === "Enter" && event.target === input && !event.shiftKey) {
    event.preventDefault();
    part("composer").requestSubmit();
  }
  // After a click on an answer, the shopper can simply type on.
  if (/^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey && !editor.isOpen()) input.focus();
}

function arrive() {
  if (tab.open) setOpen(true);
  panel.setPicks(panel.picks());
  conversation.reportView();
  conversation.connect();
}

function leave() {
  editor.close();
  conversation.disconnect();
  tab.draft = input.value || null;
  if (tab.open) tab.scroll = part("scroll").scrollTop;
}

document.addEventListener("click", (event) => (chat.contains(event.target) ? onChatClick : onPageClick)(event));
document.addEventListener("submit", onSubmit);
chat.addEventListener("keydown", onKey);
document.addEventListener("cart:changed", (event) => event.detail?.source === "chat" || conversation.catchUp());
document.addEventListener("visibilitychange", () => document.hidden || conversation.catchUp());
covering.addEventListener("change", () => setOpen(Boolean(tab.open)));
addEventListener("online", conversation.connect);
addEventListener("pagehide", leave);
addEventListener("pageshow", (event) => event.persisted && arrive());
arrive();
