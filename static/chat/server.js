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

export async function post(path) {
  // Pages carry no token for the chat, so that looking at one sets no cookie.
  const token = (await load("")).querySelector("[name=csrfmiddlewaretoken]").value;
  await load(path, { method: "POST", headers: { "X-CSRFToken": token } });
}
