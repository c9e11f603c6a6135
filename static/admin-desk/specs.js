// The rows of specifications and options. A plain script, since Django's form media loads jQuery and Select2 so.
"use strict";
{
  const $ = django.jQuery;
  const TYPED = "new:";

  function pick(select, query, options) {
    $(select).select2({
      theme: "admin-autocomplete",
      width: "100%",
      language: select.closest(".desk-specs").dataset.language,
      placeholder: select.dataset.placeholder ?? "",
      ajax: { url: select.dataset.url, delay: 150, data: ({ term, page }) => ({ term, page, ...query }) },
      ...options,
    });
  }

  function startChoices(root) {
    for (const select of root.querySelectorAll("select[data-choices-of]")) {
      const createTag = ({ term }) => (term.trim() ? { id: TYPED + term.trim(), text: term.trim() } : null);
      // Last, so that Enter takes a choice that exists.
      const insertTag = (results, tag) => results.push(tag);
      const create = select.closest(".desk-specs").dataset.create;
      const templateResult = ({ id, text }) => (id?.startsWith(TYPED) ? `${create} ${text}` : text);
      const options = { tags: true, createTag, insertTag, templateResult, allowClear: !select.multiple };
      pick(select, { of: select.dataset.choicesOf }, options);
    }
  }

  async function addRows(editor, query) {
    const response = await fetch(`${editor.dataset.url}?${new URLSearchParams({ name: editor.dataset.name, ...query })}`);
    if (!response.ok) return [];
    const fetched = document.createElement("template");
    fetched.innerHTML = await response.text();
    return [...fetched.content.querySelectorAll(".desk-spec")].map((row) => {
      const shown = editor.querySelector(`[data-slot="${row.dataset.slot}"]`);
      if (shown) return shown;
      editor.querySelector(".desk-spec-rows").append(row);
      startChoices(row);
      return row;
    });
  }

  function start(root) {
    for (const editor of root.querySelectorAll(".desk-specs:not([data-name*=__prefix__], [data-started])")) {
      editor.dataset.started = "";
      startChoices(editor);
      const adder = editor.querySelector(".desk-spec-add select");
      pick(adder);
      $(adder).on("select2:select", async ({ params }) => {
        $(adder).val(null).trigger("change");
        const [row] = await addRows(editor, { attribute: params.data.id });
        row?.querySelector("input:not([type=hidden]), select, textarea").focus();
      });
    }
  }

  $(() => {
    start(document);
    $("#id_category").on("select2:select", ({ target }) => {
      addRows(document.querySelector(".desk-specs[data-name=specs]"), { category: target.value });
    });
  });
  document.addEventListener("formset:added", ({ target }) => start(target));
}
