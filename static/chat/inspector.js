// What the model was sent, for staff. It lies outside the regions that the tab keeps, so it ends with the page.

import { parse, part } from "./elements.js";

export function show(html) {
  const inspector = parse(html).firstElementChild;
  inspector.open = Boolean(part("inspector")?.open);
  part("inspector")?.remove();
  part("notice").before(inspector);
}
