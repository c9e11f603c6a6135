// Shows the panel that the server rendered, and keeps what belongs to this tab across the swap.

import { chat, notify, parse, part, words } from "./elements.js";
import { keep, tab } from "./memory.js";
import { welcome } from "./server.js";

const MOST_COMPARED = 5;
const CONTROLS = "a, button, summary, [tabindex]";

export const picks = () => tab.picks ?? [];

export function draw({ html, language, version, reply, in_cart: inCart }) {
  const fresh = parse(html);
  markPicks(fresh);
  fresh.querySelector(".chat-trail")?.toggleAttribute("open", Boolean(chat.querySelector(".chat-trail[open]")));
  // Viewing a product gets no reply, so the last one still stands, and so do its answers.
  const answers = chat.querySelector(".chat-actions");
  if (answers && version && !reply && !fresh.querySelector(".chat-actions")) {
    fresh.getElementById("chat-results").prepend(answers.cloneNode(true));
  }
  for (const next of [...fresh.children]) {
    const region = document.getElementById(next.id);
    region.lang = language;
    if (region.innerHTML === next.innerHTML) continue;
    const refocus = rememberFocus(region);
    region.replaceChildren(...next.childNodes);
    refocus();
    keep(region);
  }
  showCartCount(inCart);
  if (!chat.querySelector(".chat-chip, .chat-card")) drawStarters();
}

export function shown() {
  return [...chat.querySelectorAll(".chat-products .chat-card")].map((card) => {
    const link = card.querySelector("a");
    return { url: link.href, title: link.textContent, picture: card.querySelector("img")?.src };
  });
}

export function clear() {
  setPicks([]);
  for (const region of ["needs", "wishes", "results"].map(part)) {
    region.replaceChildren();
    keep(region);
  }
}

// The same control if it is still there, or else the one that took its place.
function rememberFocus(region) {
  const focused = document.activeElement;
  if (!region.contains(focused)) return () => {};
  const name = (control) => control.dataset.focus ?? control.ariaLabel ?? control.textContent;
  const place = [...region.querySelectorAll(".chat-chip")].indexOf(focused.closest(".chat-chip"));
  return () => {
    const controls = [...region.querySelectorAll(CONTROLS)];
    const chips = region.querySelectorAll(".chat-chip-edit");
    const same = controls.find((control) => name(control) === name(focused));
    (same ?? chips[Math.min(place, chips.length - 1)] ?? controls[0] ?? chat).focus({ preventScroll: true });
  };
}

function showCartCount(count) {
  for (const badge of document.querySelectorAll("[data-cart-count]")) {
    Object.assign(badge, { textContent: count, hidden: !count });
  }
}

let startersDrawn = false;

export async function drawStarters() {
  if (startersDrawn) return;
  startersDrawn = true;
  try {
    const starters = (await welcome()).querySelector("ul");
    if (!starters.isEqualNode(part("starters").firstElementChild)) part("starters").replaceChildren(starters);
    keep(part("starters"));
  } catch {
    // The socket reports a shop that cannot be reached, and its first panel tries this again.
    startersDrawn = false;
  }
}

export function togglePick(product) {
  const others = picks().filter((pick) => pick !== product);
  if (others.length === MOST_COMPARED) return notify(words.mostPicks);
  setPicks(others.length < picks().length ? others : [...others, product]);
}

export function setPicks(products) {
  tab.picks = products;
  markPicks(chat);
  const bar = part("picks");
  bar.hidden = !products.length;
  bar.querySelector("[data-when=one]").hidden = products.length > 1;
  bar.querySelector("[data-when=several]").hidden = products.length < 2;
  bar.querySelector("[data-count]").textContent = products.length;
}

function markPicks(root) {
  for (const button of root.querySelectorAll("[data-action=pick]")) {
    button.ariaPressed = picks().includes(Number(button.closest("[data-card]").dataset.card));
  }
}
