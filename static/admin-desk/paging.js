// Unfold turns an inline's page in place, which drops unsaved edits without a word and starts no pickers.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (!event.target.closest(".inline-pagination")) return;
  event.preventDefault();
  location.assign(event.target.getAttribute("hx-get"));
});
