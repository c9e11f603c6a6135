// One socket, opened again whenever it drops, for as long as it is wanted.

import { browser } from "./memory.js";
import { address, post } from "./server.js";

const NO_CONVERSATION = 4404;
const FIRST_DELAY = 250;
const LONGEST_DELAY = 15_000;
// A connection can die without a close event. Sending again is safe, because a turn has its key.
const LONGEST_SILENCE = 30_000;

export class Socket {
  #socket = null;
  #opening = false;
  #failures = 0;
  #retry;
  #silence;

  // `wanted()` says whether to stay connected; `onDrop(failures, error)` hears of each failed attempt.
  constructor({ wanted, onFrame, onDrop }) {
    Object.assign(this, { wanted, onFrame, onDrop, ready: false });
  }

  async connect() {
    if (this.#socket || this.#opening || !this.wanted()) return;
    clearTimeout(this.#retry);
    this.#opening = true;
    try {
      if (!browser.talking) await post("open/");
      browser.talking = true;
      this.#listen(new WebSocket(address("socket/").href.replace(/^http/, "ws")));
    } catch (error) {
      this.#dropped(error);
    } finally {
      this.#opening = false;
    }
  }

  send(frame) {
    this.#socket.send(JSON.stringify(frame));
    this.#awaitAnswer();
  }

  close() {
    clearTimeout(this.#retry);
    clearTimeout(this.#silence);
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.ready = false;
  }

  #listen(socket) {
    this.#socket = socket;
    this.#awaitAnswer();
    socket.onmessage = (event) => {
      const frame = JSON.parse(event.data);
      if (frame.type === "panel") {
        this.ready = true;
        this.#failures = 0;
      }
      if (this.ready) clearTimeout(this.#silence);
      this.onFrame(frame);
    };
    socket.onclose = (event) => {
      if (event.code === NO_CONVERSATION) browser.talking = null;
      this.#dropped();
    };
  }

  #awaitAnswer() {
    clearTimeout(this.#silence);
    this.#silence = setTimeout(() => this.#dropped(), LONGEST_SILENCE);
  }

  #dropped(error) {
    this.close();
    // Spread out, so that a restarted shop is not met by every tab at once.
    const delay = Math.min(FIRST_DELAY * 2 ** this.#failures, LONGEST_DELAY) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.connect(), delay);
    this.onDrop(++this.#failures, error);
  }
}
