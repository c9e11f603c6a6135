// The chat's HTTP addresses. A failure throws an Error whose message is for the shopper.

import { chat, parse, words } from "./elements.js";

export function address(path) {
  return new URL(`${chat.dataset.address}${path}?language=${chat.dataset.language}`, location.href);
}

export async function load(path, options) {
  const response = await fetch(address(path), options).catch(() => null);
  if (response?.ok) return parse(await response.text());
  const explained = response?.headers.get("Content-Type")?.startsWith("text/plain") && response.status < 500;
  throw new Error(explained ? await response.text() : words.unreachable);
}

let welcoming = null;

// The starter prompts and a CSRF token. Pages carry no token for the chat, so that looking at one sets no cookie.
export function welcome() {
  // Callers share a request: two first ones at once would each set the cookie, and void the other's token.
  welcoming ??= load("").finally(() => (welcoming = null));
  return welcoming;
}

export async function post(path) {
  const token = (await welcome()).querySelector("[name=csrfmiddlewaretoken]").value;
  await load(path, { method: "POST", headers: { "X-CSRFToken": token } });
}
