/** Retries a request, with a notice on the table for as long as it fails. */

import { retry } from "../api/retry.js";
import { sayOfConnection } from "./notices.js";

/** @import { Offers } from "./notices.js" */

/**
 * @template Answer
 * @param {() => Promise<Answer>} attempt
 * @param {Offers} [offers] What else the player can do.
 */
export function retryWithNotice(attempt, offers) {
  let troubled = false;
  const answer = retry(attempt, (problem) => {
    troubled = true;
    sayOfConnection(problem.whileRetrying, offers);
  });
  return answer.finally(() => troubled && sayOfConnection(null));
}
