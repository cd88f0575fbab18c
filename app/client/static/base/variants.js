/** The variants' data, which the server writes into the page. */

import { byId } from "./elements.js";

/** @type {Record<string, import("../api/types.js").Variant>} By id. */
export const VARIANTS = JSON.parse(byId("variants").textContent ?? "");

/** @param {string} variant Its id. */
export function variantName(variant) {
  return VARIANTS[variant].name;
}
