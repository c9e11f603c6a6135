// The checkout works without this. With it, the totals follow each choice without a reload.
import { updateRegions } from "./regions.js";

const form = document.getElementById("checkout");

async function update() {
  const body = new FormData(form);
  body.set("update", "");
  const texts = [...form.querySelectorAll("[data-region] input[type=text]")];
  // If it fails, the server still compares the total before it takes the order.
  if (!(await updateRegions(form.action, { method: "POST", body }).catch(() => false))) return;
  // Keeps what was typed while the answer was on its way.
  for (const old of texts) {
    const fresh = document.getElementById(old.id);
    if (fresh?.type !== "text") continue;
    fresh.value = old.value;
    if (fresh === document.activeElement) fresh.setSelectionRange(old.selectionStart, old.selectionEnd);
  }
}

form.addEventListener("change", ({ target }) => {
  if (target.matches("[data-updates]")) update();
});

form.addEventListener("submit", (event) => {
  if (event.submitter?.name !== "update") return;
  event.preventDefault();
  update();
});

document.addEventListener("cart:changed", update);

form.querySelector("[aria-invalid]")?.focus();
