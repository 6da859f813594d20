// The board with both benches, for a game or a replay. A's figures are round and B's square.

import { button, disc, fill, h, svg } from "./dom.js";
import { state } from "./store.js";

const TOKEN = 47; // across, in the units of the board's drawing
const ZONES = { bench: "Bench", center: "Pokémon Center", removed: "Out of the game" };

function briefly({ a, b, both }) {
  const risks = [`you ${a[1]}`, both[0] > 0 && `both ${both[1]}`].filter(Boolean);
  return [h("b", {}, `falls ${b[1]}`), risks.map((text) => h("span", {}, text))];
}

/** `on` has what to do when a `piece`, `spot` or `card` is clicked, and on a `look` at a piece.
 * `bottom` is a seat. */
export function makeBoard({ board, figures, letters }, captions, bottom, on = {}) {
  const { width, height, points, roles } = board;
  const sideOf = (seat) => `side-${letters[seat].toLowerCase()}`;
  const at = (spot) => {
    const [x, y] = [points[spot][0] / width, points[spot][1] / height];
    const [left, top] = bottom ? [x, y] : [1 - x, 1 - y];
    return `left: ${100 * left}%; top: ${100 * top}%`;
  };
  const box = { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" };
  const lines = svg("svg", box, svg("path", { d: board.lines }));
  lines.style.rotate = bottom ? "" : "180deg";

  const spots = points.map((_, spot) => {
    const [seat, role] = roles[spot] ?? [];
    const label = `Spot ${spot}${role ? `, ${letters[seat]}'s ${role}` : ""}`;
    const attributes = { style: at(spot), "aria-label": label, title: label };
    const kind = role ? `spot.${role}.${sideOf(seat)}` : "spot";
    return button(String(spot), () => on.spot(spot), { kind, ...attributes });
  });
  const pieces = figures.map((figure, piece) =>
    h(
      `button.piece.${sideOf(figure.seat)}`,
      {
        type: "button",
        onclick: (event) => pick(piece, event),
        onpointerenter: () => on.look?.(piece),
        onfocus: () => on.look?.(piece),
      },
      disc(figure),
      h("span.mp", {}, String(figure.mp)),
      h("span.tag", {}, figure.tag),
      h("span.odds"),
      h("span.caption", {}, h("span", {}, figure.name), h("em")),
    ),
  );

  function pick(piece, { detail: clicks }) {
    on.piece?.(piece);
    if (!clicks) spots.find((spot) => !spot.disabled)?.focus(); // by keyboard, go on to its spots
  }

  const style = `aspect-ratio: ${width} / ${height}; --ratio: ${width / height}`;
  const field = h(".mat", { style: `${style}; --token: ${(100 * TOKEN) / width}%` }, lines, spots);
  const sides = [0, 1].map((seat) => {
    const zones = Object.entries(ZONES).map(([zone, words]) => [
      zone,
      h(".zone", { role: "group", "aria-label": words, "data-name": words }),
    ]);
    const [name, hand] = [`${letters[seat]}: ${captions[seat]}`, h(".hand")];
    const head = h(".side-head", {}, h("b", {}, name), hand);
    const places = h(".zones", {}, ...zones.map(([, place]) => place));
    const element = h(`.side.${sideOf(seat)}`, { role: "group", "aria-label": name }, head, places);
    return { element, hand, zones: Object.fromEntries(zones) };
  });

  /** `open` lists the `pieces`, `spots` and `cards` on offer, and the actions that can be `aimed`.
   * `picked` is what is chosen. */
  function draw(position, open = {}, picked = {}) {
    const focused = document.activeElement;
    spots.forEach((element, spot) => {
      element.disabled = !open.spots?.includes(spot);
      element.classList.toggle("left", position.left.includes(spot));
    });
    position.pieces.forEach(({ zone, spot, labels, moved }, piece) => {
      const [element, { name, tag, seat, mp }] = [pieces[piece], figures[piece]];
      const home = spot === null ? sides[seat].zones[zone] : field;
      if (element.parentNode !== home) home.append(element);
      element.style.cssText =
        spot === null ? `order: ${position.centers[seat].indexOf(piece)}` : at(spot);
      const where = spot === null ? ZONES[zone] : `on ${spot}`;
      const aimed = open.aimed?.find((action) => action.other === piece);
      const canAct = Boolean(open.pieces?.includes(piece));
      const offered = (aimed && "target") || (canAct && "can be picked");
      const words = [`${name} (${tag})`, `${mp} MP`, where, ...labels, offered].filter(Boolean);
      element.setAttribute("aria-label", words.join(", "));
      element.setAttribute("aria-pressed", piece === picked.piece);
      element.classList.toggle("can-act", canAct);
      element.classList.toggle("foe", Boolean(aimed));
      element.classList.toggle("moved", moved);
      fill(element.querySelector(".odds"), aimed?.odds && briefly(aimed.odds));
      element.querySelector("em").textContent = labels.join(", ");
    });
    sides.forEach(({ element, hand }, seat) => {
      const card = (name, place) => {
        const usable = open.seat === seat && open.cards?.includes(name);
        const looks = { kind: "card", title: state.deck[name], "data-key": place };
        const pressed = { "aria-pressed": String(usable && name === picked.card) };
        return button(name, () => on.card(name), { disabled: !usable, ...looks, ...pressed });
      };
      fill(hand, position.cards[seat].map(card));
      element.classList.toggle("to-move", seat === position.seat);
    });
    if (pieces.includes(focused)) focused.focus({ preventScroll: true });
  }

  /** Ring the figures and spots that these actions name. */
  function point(actions = []) {
    const named = actions.flatMap((one) => [pieces[one.piece], pieces[one.other], spots[one.spot]]);
    for (const one of [...pieces, ...spots]) one.classList.toggle("advised", named.includes(one));
  }

  const element = h(".board", {}, sides[1 - bottom].element, field, sides[bottom].element);
  return { element, draw, point };
}
