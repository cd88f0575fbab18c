/** The table's help. Hints and Rescue mark the game as assisted; being told of a dead end doesn't. */

import { tellDeadEnds } from "./dead-end.js";
import { offerHints } from "./hints.js";
import { offerRescue } from "./rescue.js";

/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function offerAssistance(table) {
  offerHints(table);
  offerRescue(table);
  tellDeadEnds(table);
}
