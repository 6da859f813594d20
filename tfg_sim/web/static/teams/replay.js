// One game of a comparison, turn by turn.

import { makeBoard } from "../board.js";
import { button, h, notes } from "../dom.js";
import { handOver } from "../store.js";
import { turnLog } from "../turns.js";

let look = null;
const log = turnLog((frame) => look(frame)); // one for all replays, as it listens to the keys

/** `open` is called with the number of another game of the same teams. */
export function showReplay({ replay, game, summary, notes: remarks }, open) {
  const board = makeBoard(replay, replay.names, 1);
  let position = "";
  const playOn = button("Play from here", () => handOver("play", { position }));
  look = (frame) => {
    position = replay.frames[frame].notation;
    board.draw(replay.frames[frame]);
    log.show(frame);
    playOn.disabled = frame === replay.turns.length;
  };
  log.tell(replay.turns);
  look(0);
  const tools = h(
    ".toolbar",
    {},
    playOn,
    button("Previous game", () => open(game - 1), { disabled: !game }),
    button("Next game", () => open(game + 1)),
  );
  return [
    h("p.line.answer", {}, h("b", {}, `Game ${game}: ${summary}`)),
    h(".replay", {}, board.element, h(".stack", {}, log.element, tools, notes(remarks))),
  ];
}
