export const part = (name) => document.getElementById(`chat-${name}`);
export const chat = document.getElementById("chat");
// Translated by the server: see #chat-words.
export const words = part("words").dataset;

export function notify(message) {
  if (part("notice").textContent !== message) part("notice").textContent = message;
}

export function announce(message) {
  // A new node is read out even when the words are the same as before.
  part("live").replaceChildren(Object.assign(document.createElement("span"), { textContent: message }));
}

export function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}
