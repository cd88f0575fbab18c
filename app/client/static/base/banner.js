/** A line of news above the page, until it is dismissed. One shows at a time, so that it stays small. */

import { element, shape } from "./elements.js";

/**
 * @param {string} label What sort of news it is, for a screen reader.
 * @param {(Node | string)[]} words
 * @param {HTMLElement} link
 * @param {() => void} onDismiss
 */
export function showBanner(label, words, link, onDismiss) {
  const cross = shape(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    shape("path", { d: "M6 6l12 12M18 6 6 18" }),
  );
  const dismiss = element("button", { class: "quiet", "aria-label": "Dismiss" }, cross);
  const text = element("p", { role: "status" }, ...words);
  const banner = element("aside", { class: "banner", "aria-label": label }, text, link, dismiss);
  dismiss.addEventListener("click", () => {
    onDismiss();
    banner.remove();
  });
  document.querySelector("body > :not(.banner)")?.before(banner);
  return banner;
}
