// Sends turns one at a time, in order, until each is answered. The queue outlives the page and the socket.

import { announce, chat, notify, part, words } from "./elements.js";
import { browser, tab } from "./memory.js";
import * as panel from "./panel.js";
import { post } from "./server.js";
import { Socket } from "./socket.js";
import * as transcript from "./transcript.js";

const QUIET_FAILURES = 2;

const viewing = Number(document.body.dataset.product) || null;
const otherTabs = new BroadcastChannel("chat");
const queue = () => tab.queue ?? [];
const awaitsReply = () => queue().some((turn) => turn.said);
// A view alone is no reason to begin a conversation.
const wanted = () => tab.open || awaitsReply() || (browser.talking && queue().length);
const socket = new Socket({ wanted, onFrame, onDrop });

let sent = null; // the key of the turn that this socket has yet to answer
let trouble = false;
let cartShown = null;

export function connect() {
  socket.connect();
}

export function disconnect() {
  socket.close();
  sent = null;
  showRefining(false);
}

// `request` holds `text` or `command`. Returns the transcript's new entry, unless nothing was `said`.
export function take(request, { said, spoken } = {}) {
  // crypto.randomUUID is missing on plain HTTP.
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  tab.queue = [...queue(), { key, said, spoken, request: { ...request, seen: tab.version, viewing } }];
  connect();
  sendNext();
  if (!said) return null;
  if (!trouble) notify("");
  const exchange = transcript.begin({ key, said, spoken });
  transcript.scrollToLatest();
  return exchange;
}

export function reportView() {
  if (viewing && browser.talking) take({ command: { type: "view", product: viewing } });
}

export function catchUp() {
  if (!socket.ready) connect();
  else if (!sent) socket.send({ show: true });
}

export async function erase() {
  await post("erase/");
  browser.talking = null;
  otherTabs.postMessage({ erased: true });
  forget();
  announce(words.erased);
}

function forget() {
  disconnect();
  Object.assign(tab, { conversation: null, version: null, recall: null, queue: null });
  transcript.clear();
  part("inspector")?.remove();
  panel.clear();
  connect();
}

function sendNext() {
  const [turn] = queue();
  if (!turn || sent || !socket.ready) return;
  sent = turn.key;
  socket.send({ ...turn.request, key: turn.key, recall: tab.recall });
}

function settle(key) {
  const turn = queue().find((waiting) => waiting.key === key);
  tab.queue = queue().filter((waiting) => waiting.key !== key);
  if (sent === key) sent = null;
  return turn;
}

function onFrame(frame) {
  if (frame.type === "panel") onPanel(frame);
  else if (frame.type === "error") onError(frame);
  else onRefinement(frame);
  sendNext();
}

function onPanel(frame) {
  if (trouble) notify("");
  trouble = false;
  if (frame.conversation !== tab.conversation) adopt(frame.conversation);
  const { key, reply, version, language, recall } = frame;
  const turn = settle(key);
  if (turn) showRefining(frame.refining);
  // Said elsewhere, before this tab was listening.
  const missed = !key && reply && version > transcript.latestVersion() && version > (tab.version ?? 0) && !awaitsReply();

  if (version >= (tab.version ?? 0)) {
    tab.version = version;
    tab.recall = recall || tab.recall;
    panel.draw(frame);
    noteCart();
  }
  if (turn) otherTabs.postMessage({ ...turn, conversation: frame.conversation, reply, version, language, recall });
  // A socket cannot set the cookie that a guest's memory needs. If this fails, the next conversation sets it.
  if (turn?.request.command?.type === "remember") post("open/").catch(() => {});
  if (missed) transcript.begin({ key: "" });
  if (missed || turn?.said) {
    transcript.finish({ key: key ?? "", reply, version, language });
    transcript.recordShown(panel.shown());
    transcript.scrollToLatest();
    announce(reply);
  }
}

// After the first cards: the model's reading as a new panel, and then the reply so far, a sentence at a time.
function onRefinement(frame) {
  const { key, reply, version, language, recall, refining, inspection } = frame;
  const latest = version >= tab.version;
  transcript.finish({ key, reply, version, language });
  if (latest) Object.assign(tab, { version, recall });
  if (latest && frame.html) {
    panel.draw(frame);
    transcript.recordShown(panel.shown());
  }
  if (version) otherTabs.postMessage({ refined: true, key, reply, version, language, recall });
  if (refining) return;
  showRefining(false);
  if (latest && part("live").textContent !== reply) announce(reply);
  if (inspection) import("./inspector.js").then((inspector) => inspector.show(inspection));
}

function showRefining(isRefining) {
  chat.toggleAttribute("data-refining", Boolean(isRefining));
}

function onError({ key, message }) {
  const turn = settle(key ?? sent);
  if (turn && !turn.said) return;
  notify(message);
  if (!turn) return;
  transcript.withdraw(turn.key);
  transcript.scrollToLatest();
  part("input").value ||= turn.request.text ?? "";
}

function onDrop(failures, error) {
  sent = null;
  showRefining(false);
  if (!browser.talking) tab.queue = queue().filter((turn) => turn.said);
  if (!error && failures <= QUIET_FAILURES) return;
  trouble = true;
  notify(error && error.message !== words.unreachable ? error.message : words.reconnecting);
}

// Words still make sense in a conversation that replaces an expired one. Clicks on its chips and cards do not.
function adopt(conversation) {
  if (tab.conversation) {
    for (const turn of queue()) if (turn.request.command) transcript.withdraw(settle(turn.key).key);
    tab.queue = queue().map((turn) => ({ ...turn, request: { ...turn.request, seen: null } }));
    transcript.conclude(words.ended);
    transcript.scrollToLatest();
  }
  Object.assign(tab, { conversation, version: null, recall: null });
}

function noteCart() {
  const before = cartShown;
  cartShown = part("cart").querySelector("[data-lines]")?.dataset.lines ?? "";
  if (before === null || before === cartShown) return;
  document.dispatchEvent(new CustomEvent("cart:changed", { detail: { source: "chat" } }));
}

otherTabs.onmessage = ({ data }) => {
  if (data.erased) return forget();
  if (data.refined) {
    transcript.finish(data);
    if (data.version >= tab.version) tab.recall = data.recall;
  }
  if (data.conversation === tab.conversation && data.version > tab.version) {
    tab.recall = data.recall || tab.recall;
    if (data.said) {
      transcript.begin(data);
      transcript.finish(data);
      transcript.scrollToLatest();
    }
  }
  catchUp();
};
