// The popover under the chips. The server renders each form; this turns its fields into a command.

import { chat, notify, part } from "./elements.js";
import { load } from "./server.js";

const MILLISECONDS_A_DAY = 86_400_000;
const ORDINAL_OF_1970 = 719_163; // days are sent as Python's date.toordinal()

const dialog = part("editor");
let opener = null;
let loading = null;

export const isOpen = () => dialog.open;
export const contains = (element) => dialog.contains(element);

export async function open(button) {
  if (dialog.open && button === opener) return close();
  const request = (loading = load(button.dataset.editor));
  const content = await request.catch((error) => notify(error.message));
  if (!content || request !== loading) return;
  if (!contains(button)) {
    opener?.removeAttribute("aria-expanded");
    opener = button;
    opener.ariaExpanded = true;
  }
  dialog.replaceChildren(content);
  dialog.open = true;
  part("scroll").inert = true;
  markBars();
  const places = ["[data-first]", "[data-filter]", "input:checked:enabled:not([name=firm])", "input:enabled", "li button"];
  const first = [...places, "footer button"].map((place) => dialog.querySelector(place)).find(Boolean);
  first.focus();
  if (first.type === "number" || first.type === "text") first.select();
}

export function close() {
  loading = null;
  if (!dialog.open) return;
  const hadFocus = contains(document.activeElement);
  dialog.open = false;
  part("scroll").inert = false;
  opener.removeAttribute("aria-expanded");
  // A new panel may have replaced the button meanwhile.
  if (hadFocus) (opener.isConnected ? opener : (chat.querySelector("[data-focus=add]") ?? chat)).focus();
  dialog.replaceChildren();
}

// Null if the form changes nothing. Undefined if it is incomplete, which it then says.
export function commandOf(form) {
  if (!isComplete(form)) return undefined;
  const command = JSON.parse(form.dataset.builds);
  const data = new FormData(form);
  const numbers = (name) => data.getAll(name).map(Number);
  const firm = data.has("firm") ? { firm: data.get("firm") === "true" } : {};
  if (command.type === "start_fresh") return { ...command, keep: numbers("keep") };

  const changed = [...form.querySelectorAll("input[name]")].filter(hasChanged);
  if (form.dataset.chip && changed.every((input) => input.name === "firm")) {
    return changed.length ? { type: "set_firmness", id: Number(form.dataset.chip), ...firm } : null;
  }
  const value = { ids: numbers("ids") };
  for (const bound of ["low", "high"]) if (data.get(bound)) value[bound] = Number(data.get(bound));
  if (data.has("day")) value.high = Date.parse(data.get("day")) / MILLISECONDS_A_DAY + ORDINAL_OF_1970;
  if (data.has("words")) value.words = data.get("words").split(/[,，、]/).map((word) => word.trim()).filter(Boolean);
  if (data.has("op")) value.op = data.get("op");
  return { ...command, ...firm, ...(command.criterion ? { criterion: { ...command.criterion, ...value } } : value) };
}

function hasChanged(input) {
  return input.checked !== input.defaultChecked || input.value !== input.defaultValue;
}

function isComplete(form) {
  const { low, high } = form.elements;
  const { missing, reversed } = form.querySelector("[data-missing]")?.dataset ?? {};
  if (high && !low.value && !high.value) high.setCustomValidity(missing);
  else if (low?.valueAsNumber > high?.valueAsNumber) high.setCustomValidity(reversed);
  else if (missing && !high && !form.querySelector("[name=ids]:checked")) {
    const shown = form.querySelector("[data-entry]:not([hidden]) input") ?? form.querySelector("input");
    shown.setCustomValidity(missing);
  }
  return form.reportValidity();
}

function markBars() {
  const [low, high] = ["low", "high"].map((name) => dialog.querySelector(`[name=${name}]`)?.valueAsNumber);
  for (const bar of dialog.querySelectorAll(".chat-bars rect")) {
    bar.classList.toggle("chat-outside", bar.dataset.high < low || bar.dataset.low > high);
  }
}

function filter(typed) {
  const wanted = typed.trim().toLowerCase();
  for (const entry of dialog.querySelectorAll("[data-entry]")) {
    entry.hidden = !entry.querySelector("span, button").textContent.toLowerCase().includes(wanted);
  }
}

dialog.addEventListener("input", ({ target }) => {
  for (const input of dialog.querySelectorAll("input")) input.setCustomValidity("");
  if (target.matches("[data-filter]")) filter(target.value);
  else markBars();
});

// Enter in the filter box takes the first match.
dialog.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("[data-filter]")) return;
  event.preventDefault();
  const first = dialog.querySelector("[data-entry]:not([hidden]) :is(input, button)");
  first?.focus();
  first?.click();
});
