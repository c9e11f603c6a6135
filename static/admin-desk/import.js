// The three steps of an import: a refusal before the upload, corrections to the preview, and the progress bar.
const POLL_MS = 700;

function guardUpload(input) {
  input.addEventListener("change", () => {
    const problem = input.files[0]?.size > Number(input.dataset.limit) ? input.dataset.tooLarge : "";
    input.setCustomValidity(problem);
    document.querySelector("#upload-problem").textContent = problem;
  });
}

function watchPreview(form) {
  form.addEventListener("input", ({ target }) => {
    target.closest("[data-column]")?.toggleAttribute("data-changed", true);
    form.elements.check.classList.add("desk-primary");
    form.elements.confirm?.remove();
  });
  // A wide sheet has more fields than the server takes, so only the changed rows are sent.
  form.addEventListener("formdata", ({ formData }) => {
    for (const field of form.querySelectorAll("[data-column]:not([data-changed]) [name]")) formData.delete(field.name);
  });
}

async function follow(bar) {
  const response = await fetch("?progress").catch(() => null);
  if (response?.redirected) return location.reload();
  if (response?.ok) {
    const { state, rows, rows_done: done } = await response.json();
    if (state !== bar.dataset.state) return location.reload();
    if (rows) {
      Object.assign(bar, { max: rows, value: done });
      const output = document.querySelector("#rows-done");
      output.value = `${done < rows ? `${done.toLocaleString()} / ${rows.toLocaleString()}` : output.dataset.lastStep} ·`;
    }
  }
  setTimeout(follow, POLL_MS, bar);
}

document.querySelectorAll("input[data-limit]").forEach(guardUpload);
document.querySelectorAll("#preview").forEach(watchPreview);
document.querySelectorAll("progress[data-state]").forEach(follow);
