/** A form for a reason: it counts the characters, sends once, and keeps the words if it is refused. */

import { reportErrorsIn } from "../base/report-errors.js";

/**
 * @param {HTMLFormElement} form Ends with the `reason` macro of the templates.
 * @param {(body: object) => Promise<boolean>} send Whether it was sent.
 */
export function handleReasonForm(form, send) {
  /** @type {HTMLTextAreaElement} */
  const reason = form.reason;
  const [length, refusal] = [".length", ".refusal"].map(
    (part) => /** @type {HTMLElement} */ (form.querySelector(part)),
  );
  const longest = Number(reason.dataset.longest);

  // `maxlength` would cut a pasted text short without a word, and count an emoji twice.
  function measure() {
    const used = [...reason.value.trim().normalize()].length;
    length.textContent = `${used.toLocaleString("en")} of ${longest.toLocaleString("en")} characters`;
    length.classList.toggle("bad", used > longest);
    const fault = used > longest ? `Shorten it to ${longest.toLocaleString("en")} characters.` : "";
    reason.setCustomValidity(used ? fault : "Give a reason.");
  }

  reason.addEventListener("input", measure);
  measure();
  form.addEventListener(
    "submit",
    reportErrorsIn(refusal, async () => {
      if (await send(Object.fromEntries(new FormData(form)))) form.reset();
      measure();
    }),
  );
}
