/** Retries a request, with a notice on the table for as long as it fails. */

import { retry } from "../api/retry.js";
import { sayOfConnection } from "./notices.js";

/**
 * @template Answer
 * @param {() => Promise<Answer>} attempt
 */
export function retryWithNotice(attempt) {
  let troubled = false;
  const answer = retry(attempt, (problem) => {
    troubled = true;
    sayOfConnection(`${problem.message} Trying again…`);
  });
  return answer.finally(() => troubled && sayOfConnection(null));
}
