/** The variants' data, which the server writes into the page. */

import { byId } from "../base/elements.js";

/** @type {Record<string, {name: string, draw: number}>} By id. */
export const VARIANTS = JSON.parse(byId("variants").textContent ?? "");
