/** The player's options. Loading the module applies them to the page. */

import { recall, remember } from "./storage.js";

const DEFAULTS = {
  /** @type {"auto" | "light" | "dark"} */
  theme: "auto",
  fourColours: false,
  reducedMotion: false,
  autoPlay: false,
  winnableOnly: false,
};
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {typeof DEFAULTS} */
export const options = { ...DEFAULTS, ...recall("options") };

/** @param {Partial<typeof DEFAULTS>} changes */
export function setOptions(changes) {
  remember("options", Object.assign(options, changes));
  apply();
}

export function motionIsReduced() {
  return options.reducedMotion || stillness.matches;
}

function apply() {
  Object.assign(document.documentElement.dataset, {
    theme: options.theme,
    deck: options.fourColours ? "four-colour" : "two-colour",
    motion: motionIsReduced() ? "reduced" : "full",
  });
}

apply();
stillness.addEventListener("change", apply);
addEventListener("storage", () => {
  Object.assign(options, recall("options"));
  apply();
});
