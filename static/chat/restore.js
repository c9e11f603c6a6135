// Puts the chat back as this tab left it. It is not a module, because it must run before the page is first painted.
{
  const kept = (name) => JSON.parse(sessionStorage.getItem(`chat.${name}`));
  const reopen = () => document.documentElement.classList.toggle("chat-open", Boolean(kept("open")));

  const refill = () => {
    for (const region of document.querySelectorAll("#chat [data-kept]")) region.innerHTML = kept(region.id) ?? "";
    document.getElementById("chat-input").value = kept("draft") ?? "";
    if (kept("open")) document.getElementById("chat-scroll").scrollTop = kept("scroll");
  };

  if (reopen()) {
    const wait = Object.assign(document.createElement("link"), { rel: "expect", href: "#chat-parsed" });
    wait.setAttribute("blocking", "render");
    document.head.append(wait);
  }

  // The element follows the widget, so the parser calls this as soon as the widget is whole.
  customElements.define("chat-parsed", class extends HTMLElement {
    connectedCallback() {
      refill();
    }
  });

  addEventListener("pageshow", (event) => {
    if (!event.persisted) return;
    reopen();
    refill();
  });
}
