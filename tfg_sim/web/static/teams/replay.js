// One game of a comparison, turn by turn.

import { makeBoard } from "../board.js";
import { button, fill, h, notes } from "../dom.js";

export function showReplay({ replay, summary, notes: remarks }) {
  const { frames } = replay;
  const board = makeBoard(replay, replay.names, 1);
  const range = { type: "range", min: 0, max: frames.length - 1, value: 0, "aria-label": "Turn" };
  const slider = h("input", { ...range, oninput: () => step(0) });
  const told = h(".told", { "aria-live": "polite" });

  function step(by) {
    slider.valueAsNumber += by;
    const { title, events, position } = frames[slider.valueAsNumber];
    slider.setAttribute("aria-valuetext", title);
    board.draw(position);
    fill(
      told,
      h("b", {}, title),
      events.map((text) => h("p", {}, text)),
    );
  }

  function playOn() {
    sessionStorage.setItem("position", frames[slider.valueAsNumber].position.notation);
    location.hash = "#play";
  }

  step(0);
  const steps = [button("Back", () => step(-1)), slider, button("Next", () => step(1))];
  const beside = [h(".toolbar", {}, steps), told, button("Play from here", playOn), notes(remarks)];
  return [
    h("p.line.answer", {}, h("b", {}, summary)),
    h(".replay", {}, board.element, h("div", {}, beside)),
  ];
}
