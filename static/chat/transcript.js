// What was said in this tab. Everything is written as text, never as HTML.

import { part } from "./elements.js";
import { keep } from "./memory.js";

const MOST_EXCHANGES = 200;
const log = part("log");

const find = (key) => [...log.children].findLast((exchange) => exchange.dataset.key === key);

// `said` is shown as speech, or as a note if it was a click that changed something.
export function begin({ key, said = "", spoken = false }) {
  const exchange = part("exchange").content.firstElementChild.cloneNode(true);
  Object.assign(exchange.dataset, { key, state: "waiting", manner: spoken ? "spoken" : "clicked" });
  exchange.querySelector("[data-said]").textContent = said;
  exchange.querySelector(".chat-said").hidden = !said;
  log.append(exchange);
  while (log.children.length > MOST_EXCHANGES) log.firstElementChild.remove();
  keep(log);
  return exchange;
}

export function finish({ key, reply, version, language }) {
  const exchange = find(key);
  if (!exchange) return;
  exchange.dataset.state = "answered";
  Object.assign(exchange.querySelector("[data-reply]"), { textContent: reply, lang: language });
  exchange.querySelector(".chat-reply").hidden = !reply;
  if (version) {
    const back = exchange.querySelector(".chat-return");
    back.dataset.command = JSON.stringify({ type: "roll_back", version });
    back.hidden = false;
  }
  keep(log);
}

// Small links to what the latest reply showed, for when newer cards have taken their place.
export function recordShown(cards) {
  const links = cards.map(({ url, title, picture }) => {
    const link = Object.assign(document.createElement("a"), { href: url, title });
    link.append(picture ? Object.assign(new Image(), { src: picture, alt: title, loading: "lazy" }) : title);
    return link;
  });
  const before = [...log.querySelectorAll(".chat-shown:not(:empty)")].at(-1);
  if (String([...(before?.children ?? [])]) === String(links)) return;
  [...log.querySelectorAll("[data-state=answered] .chat-shown")].at(-1).replaceChildren(...links);
  keep(log);
}

export function latestVersion() {
  const back = [...log.querySelectorAll(".chat-return:not([hidden])")].at(-1);
  return back ? JSON.parse(back.dataset.command).version : 0;
}

export function withdraw(key) {
  find(key)?.remove();
  keep(log);
}

// The conversation is gone from the server, so nothing said so far can be returned to.
export function conclude(note) {
  const answered = log.querySelectorAll("[data-state=answered]");
  if (!answered.length) return;
  for (const exchange of answered) exchange.querySelector(".chat-return").hidden = true;
  const ending = begin({ key: "", said: note });
  answered[answered.length - 1].after(ending);
  finish({ key: "", reply: "" });
}

export function clear() {
  log.replaceChildren();
  keep(log);
}

export function scrollToLatest() {
  part("scroll").scrollTop = log.lastElementChild?.offsetTop ?? 0;
}
