// Every page works without this. With it, links and forms marked data-in-place update the page without reloading it.
import { updateRegions } from "./regions.js";

const withoutFragment = (url) => url.split("#")[0];
let shown = withoutFragment(location.href);

async function go(url, { replace = false } = {}) {
  try {
    if (!(await updateRegions(url))) return;
    history[replace ? "replaceState" : "pushState"](null, "", url);
    shown = withoutFragment(location.href);
  } catch {
    location.assign(url);
  }
}

async function changeCart(url, body) {
  try {
    await updateRegions(url, { method: "POST", body });
    document.dispatchEvent(new CustomEvent("cart:changed", { detail: { source: "page" } }));
  } catch {
    location.reload();
  }
}

document.addEventListener("click", (event) => {
  if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
  const link = event.target.closest("a[data-in-place], a[data-thumbnail]");
  if (!link) return;
  event.preventDefault();
  if ("thumbnail" in link.dataset) {
    document.querySelector(link.hash).scrollIntoView({ block: "nearest", inline: "start" });
  } else {
    go(link.href, { replace: link.dataset.inPlace === "replace" });
  }
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!("inPlace" in form.dataset)) return;
  event.preventDefault();
  const fields = new FormData(form, event.submitter);
  if (form.method === "post") {
    changeCart(form.action, fields);
  } else {
    const url = new URL(form.action);
    url.search = new URLSearchParams([...fields].filter(([, value]) => value));
    go(url);
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.form?.matches("[data-in-place]") && target.matches("[type=checkbox], select, [data-submits]")) {
    target.form.requestSubmit();
  }
});

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-narrows]")) return;
  const wanted = target.value.trim().toLowerCase();
  for (const option of target.parentElement.querySelectorAll(".option")) {
    option.hidden = !option.querySelector("span").textContent.toLowerCase().includes(wanted);
  }
});

document.addEventListener("cart:changed", (event) => {
  if (event.detail?.source !== "page" && document.getElementById("cart")) go(location.href, { replace: true });
});

window.addEventListener("popstate", () => {
  if (withoutFragment(location.href) !== shown) go(location.href, { replace: true });
});
