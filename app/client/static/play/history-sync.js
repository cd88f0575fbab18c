/** Keeps the history level with the game, and the board before this one at hand, so that undo shows at once. */

/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function syncHistory(table) {
  let fetching = false;

  table.on("seated", () => table.history.add([{ version: 1, type: "dealt", data: {} }]));
  // We know what our own moves and rewinds stored, which spares a request after each.
  table.on("delivered", ({ version, moves, actions: [{ kind }] }, { answer }) => {
    if (!answer) return;
    const rewound =
      kind === "undo" || kind === "redo" ? [{ type: "rewound", data: { to: answer.position } }] : [];
    const facts = moves?.map((move) => ({ type: "moved", data: { move } })) ?? rewound;
    table.history.add(facts.map((fact, index) => ({ ...fact, version: version + 1 + index })));
  });
  table.on("changed", async () => {
    const { game, history, frames } = table;
    frames.keep(game.version, game.board);
    frames.keep(game.position, game.board);
    const parent = history.positionAt(game.version)?.parent;
    const behind = history.version < game.version;
    if (fetching || !(behind || (parent && !frames.known(parent.version) && table.outbox.idle))) return;
    fetching = true;
    const fetched = await (behind || !parent ? history.catchUp() : frames.at(parent.version)).then(
      () => true,
      () => false,
    );
    fetching = false;
    if (fetched) table.show();
  });
}
