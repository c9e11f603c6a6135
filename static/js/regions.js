// Updates the parts of a page marked data-region from another rendering of it, keeping scroll, focus and folds.

let loading;

/** Resolves to false if a later call overtook this one. Throws if the server gave no such page. */
export async function updateRegions(url, options = {}) {
  loading?.abort();
  const { signal } = (loading = new AbortController());
  const regions = () => document.querySelectorAll("[data-region]");
  for (const region of regions()) region.ariaBusy = "true";
  try {
    const response = await fetch(url, { ...options, signal });
    if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
    show(new DOMParser().parseFromString(await response.text(), "text/html"));
    return true;
  } catch (error) {
    if (signal.aborted) return false;
    throw error;
  } finally {
    if (!signal.aborted) for (const region of regions()) region.ariaBusy = null;
  }
}

function show(page) {
  const focused = document.activeElement;
  const focusedRegion = focused.closest("[data-region]");
  for (const region of document.querySelectorAll("[data-region]")) {
    const fresh = page.getElementById(region.id);
    if (!fresh) continue;
    for (const fold of region.querySelectorAll("details[id]")) {
      page.getElementById(fold.id)?.toggleAttribute("open", fold.open);
    }
    region.replaceWith(fresh);
  }
  if (focusedRegion && !focused.isConnected) {
    const successor = document.getElementById(focused.id) ?? document.getElementById(focusedRegion.id);
    successor.focus({ preventScroll: true });
  }
  document.getElementById("announcer").textContent = document.querySelector("[data-announce]")?.textContent ?? "";
}
