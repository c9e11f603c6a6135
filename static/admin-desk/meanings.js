// Shows only the fields that a meaning's subject and test use.
"use strict";
{
  const $ = django.jQuery;

  function arrange(about) {
    const field = (name) => about.form.elements[about.name.replace(/about$/, name)];
    const op = field("op").value;
    const listed = op === "any_of" || op === "none_of";
    const used = {
      attribute: about.value === "attribute",
      low: op === "between",
      high: op === "between",
      choices: listed && about.value === "attribute",
      words: listed && about.value !== "category",
    };
    for (const [name, shown] of Object.entries(used)) {
      field(name).closest(".field-line").classList.toggle("desk-unused", !shown);
    }
  }

  const arrangeAll = () => document.querySelectorAll(".desk-meanings select[name$=-about]").forEach(arrange);
  $(arrangeAll);
  document.addEventListener("change", arrangeAll);
  document.addEventListener("formset:added", arrangeAll);

  // The picker of choices offers those of the meaning's attribute.
  let attribute = "";
  $(document).on("select2:opening", ({ target }) => {
    attribute = target.name.endsWith("-choices") ? target.form.elements[target.name.replace(/choices$/, "attribute")].value : "";
  });
  $.ajaxPrefilter((request) => {
    if (attribute) request.data += `&of=${attribute}`;
  });
}
