/** Keeps the history level with the game, and the boards that undo and redo lead to at hand. */

/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function syncHistory(table) {
  let fetching = false;

  table.on("changed", async () => {
    if (fetching) return;
    const { game, history, frames, present } = table;
    const lacking = [present.parent, present.next].find((id) => typeof id === "number" && !frames.known(id));
    const behind = history.version < game.version;
    if (!behind && !lacking) return;
    fetching = table.loadingHistory = true;
    const failed = await (behind ? history.catchUp() : frames.at(Number(lacking))).then(
      () => false,
      () => true,
    );
    table.loadingHistory = false;
    // After a failure, only the next change tries again.
    fetching = failed;
    table.show();
    if (failed) fetching = false;
  });
  addEventListener("online", () => table.show());
}
