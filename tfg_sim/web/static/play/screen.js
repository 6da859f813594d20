// The Play screen.

import { makeBoard } from "../board.js";
import { button, complain, field, fill, h, input, notes, panel, pause } from "../dom.js";
import { fallsBar, showPage } from "../page.js";
import { ask, change, download, state } from "../store.js";
import { progressOf, Study } from "../study.js";
import { Choices } from "./choices.js";
import { gameSetup } from "./setup.js";
import { battleWheels, figureFace, isCalm } from "./wheels.js";

const BREATH = 300; // ms before the computer acts, so that the eye can follow

export function playScreen() {
  let [play, game, board, choices, table] = [];
  let [busy, arranging, looked, loaded] = [false, false, null, false];
  const setup = gameSetup(send);
  const status = h("p.status", { role: "status", tabindex: -1 });
  const [mat, offers, tools, wheels, face] = [".mat-place", ".offers", ".toolbar", "", ""].map(
    (one) => h(one),
  );
  const [advice, reviewed, remarks] = [h("div"), h(".review"), h("div")];
  const log = h("ol.log", { role: "log", tabindex: 0, "aria-label": "Events" });
  const notation = input("", { readonly: true, onfocus: () => notation.select() });
  const helper = new Study((job) => {
    progress.show(job);
    const found = job?.state === "done" ? job.result : {};
    fill(advice, found.choices?.map(hinted), notes(found.notes));
    fill(reviewed, found.page && panel("", "Review", showPage(found.page)));
    if (found.page) reviewed.scrollIntoView({ block: "nearest" });
  });
  const progress = progressOf(() => helper, "the advice");

  const hinted = ({ text, chance, games, action }) =>
    h(
      "button.offer",
      { type: "button", onclick: () => act({ number: action }) },
      text,
      h("small", {}, ` wins ${chance}${games ? `, ${games} games` : ""}`),
    );

  async function send(name, sent) {
    busy = true;
    element.setAttribute("aria-busy", "true");
    const hadFocus = element.contains(document.activeElement);
    const reply = await change("game", name, sent);
    if (name === "game/new") arranging = false;
    if (reply.play) await show(reply.play, name === "game/act" || name === "game/answer");
    busy = false;
    if (hadFocus) keepFocus();
    if (reply.play) answer();
    element.setAttribute("aria-busy", Boolean(reply.play && computersTurn()));
    return reply;
  }

  /** If what had the focus is gone, it goes to the first thing that can be chosen. */
  function keepFocus() {
    const focused = document.activeElement;
    if (focused !== document.body && focused !== status && focused.matches(":not(:disabled)"))
      return;
    const next = offers.firstChild ?? mat.querySelector(".can-act") ?? status;
    next.focus({ preventScroll: true });
  }

  const order = async (name, sent) => busy || complain((await send(name, sent)).problems);
  const act = (action) => action && order("game/act", { action: action.number });
  const computersTurn = () => game && !arranging && !game.ending && !game.actions.length;

  async function answer() {
    const asked = game;
    if (!computersTurn()) return;
    await pause(isCalm() ? 0 : BREATH);
    if (asked === game && computersTurn() && element.isConnected) order("game/answer");
  }

  const on = {
    piece(piece) {
      if (busy) return;
      looked = piece;
      if (arranging || !act(choices.pickPiece(piece))) draw();
    },
    spot: (spot) =>
      arranging ? order("game/arrange", { piece: looked, spot }) : act(choices.onSpot(spot)),
    card(card) {
      if (busy) return;
      choices.pickCard(card);
      draw();
    },
  };

  async function show(news, goesOn) {
    const battle = game?.battle?.number;
    [play, game] = [news, news.game];
    helper.forget();
    setup.update(play.players);
    playing.hidden = events.hidden = !game;
    if (!game) {
      setup.element.open = true;
      return fill(mat, h("p.empty", {}, "Pick two teams, and start a game."));
    }
    const seating = JSON.stringify([game.figures, game.names, game.players]);
    if (seating !== table) {
      const captions = game.names.map((name, seat) =>
        [name, game.players[seat]].filter(Boolean).join(", "),
      );
      [table, looked] = [seating, null];
      board = makeBoard(game, captions, game.players[1] ? 0 : 1, on);
      fill(mat, board.element);
    }
    if (!goesOn || game.battle?.number !== battle) {
      const spun = game.battle && battleWheels(game, goesOn);
      fill(wheels, spun?.element);
      if (spun && goesOn) {
        status.textContent = "The wheels spin…";
        fill(offers);
        await spun.stopped;
      }
    }
    choices = new Choices(game);
    draw();
    const turn = ({ number, seat, events: told }) =>
      h(`li.side-${"ab"[seat]}`, {}, h("b", {}, `${number} `), told.join(" "));
    showLog(game.turns.map(turn));
    fill(remarks, notes(game.notes));
    notation.value = game.position.notation;
  }

  /** Only what is new is added, so that a screen reader tells only that. */
  function showLog(items) {
    const old = [...log.children];
    const kept = old.findIndex((item, place) => item.textContent !== items[place]?.textContent);
    for (const item of kept < 0 ? [] : old.slice(kept)) item.remove();
    log.append(...items.slice(log.children.length));
    log.scrollTop = log.scrollHeight;
  }

  function offered(action) {
    const [a, b] = [action.piece, action.other].map((piece) => game.figures[piece]);
    const tags = [a, b]
      .filter(Boolean)
      .map((figure) => figure.tag)
      .join(", ");
    const odds = action.odds && fallsBar(action.odds, a.name, b.name);
    const attributes = { type: "button", "data-key": action.number, onclick: () => act(action) };
    return h("button.offer", attributes, action.text, tags && h("small", {}, ` ${tags} `), odds);
  }

  function drawArranging() {
    const free = [...game.board.points.keys()].filter((spot) => !choices.taken.includes(spot));
    const open = { pieces: [...game.figures.keys()], spots: looked === null ? [] : free };
    board.draw(game.position, open, { piece: looked });
    status.textContent = `Pick any figure, then its spot. ${"AB"[game.position.seat]} is to move.`;
    fill(offers);
    fill(
      tools,
      button("Play from here", () => arrange(false), { kind: "primary" }),
      button("To the bench", () => order("game/arrange", { piece: looked }), {
        disabled: looked === null,
      }),
      button("Other side to move", () => order("game/arrange")),
    );
  }

  function arrange(begins) {
    arranging = begins;
    helper.forget();
    draw();
    answer();
  }

  function draw() {
    fill(face, looked !== null && figureFace(game, looked));
    if (arranging) return drawArranging();
    board.draw(game.position, choices.open, choices);
    const mover = `Turn ${game.position.turn}, ${"AB"[game.to_choose]}.`;
    const prompt = game.actions.length ? choices.prompt : "The computer is thinking…";
    status.textContent = game.ending || `${mover} ${prompt}`;
    fill(offers, choices.worded.map(offered));
    const review = { kind: game.ending ? "primary" : "", disabled: game.turns.length < 2 };
    fill(
      tools,
      !game.ending &&
        button("Hint", () => helper.start("hint"), { disabled: !game.actions.length }),
      button("Take back", () => order("game/take-back"), { disabled: !game.can_take_back }),
      button("Review", () => helper.start("review"), review),
      button("Set up", () => arrange(true)),
      game.can_record && button("Add to the real games", () => order("game/record")),
      play.recorded &&
        button(`Download real games (${play.recorded})`, () => download("games/download")),
      play.can_resume && button("Back to the last game", () => order("game/resume")),
    );
  }

  const playing = h(
    "section.panel.stack",
    { "aria-label": "The turn", hidden: true },
    status,
    offers,
    wheels,
    tools,
    progress,
    advice,
    face,
  );
  const events = panel(
    ".stack",
    "The game so far",
    log,
    field("This position, to copy", notation),
    remarks,
  );
  events.hidden = true;
  const element = h(".play", {}, mat, h(".stack", {}, playing, events, setup.element), reviewed);

  async function load() {
    loaded = true;
    const reply = await ask("game");
    if (reply.problems) return complain(reply.problems);
    await show(reply.play, false);
    await setup.takeUp();
    answer();
  }

  return {
    element,
    update(foreign) {
      setup.element.hidden = Boolean(state.engine);
      if (state.engine) fill(mat, h("p.empty", {}, "The board appears once the engine is ready."));
      else if (!loaded || foreign.includes("game")) load();
      else if (play) setup.update(play.players);
    },
  };
}
