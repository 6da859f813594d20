// The Play screen.

import { makeBoard } from "../board.js";
import { button, complain, field, fill, h, input, notes, panel, pause } from "../dom.js";
import { fallsBar } from "../page.js";
import { ask, change, download, state } from "../store.js";
import { turnLog } from "../turns.js";
import { adviser } from "./advice.js";
import { Choices } from "./choices.js";
import { gameSetup } from "./setup.js";
import { battleWheels, figureFace, isCalm } from "./wheels.js";

const BREATH = 300; // ms before the computer acts, so that the eye can follow
const MOVES = ["game/act", "game/follow", "game/answer"]; // after these, the wheels spin

export function playScreen() {
  let [play, game, board, choices, table] = [];
  let busy = false;
  let arranging = null; // while setting up: the `piece` in hand
  let past = null; // while looking back: the `frame`, and then its `position`
  const setup = gameSetup(send);
  const status = h("p.status", { role: "status", tabindex: -1 });
  const [mat, offers, tools] = [h(".mat-place"), h(".offers"), h(".toolbar")];
  const [card, wheels, face, remarks] = [h("div"), h("div"), h(".looked"), h("div")];
  const notation = input("", { readonly: true, onfocus: () => notation.select() });
  const log = turnLog(lookBack);
  const advice = adviser({
    follow: (line) => order("game/follow", { line }),
    point: (line) => board?.point(line),
    look: log.go,
  });

  async function send(name, sent) {
    busy = true;
    element.setAttribute("aria-busy", "true");
    const hadFocus = element.contains(document.activeElement);
    const reply = await change("game", name, sent);
    if (name === "game/new") arranging = null;
    if (reply.play) await show(reply.play, MOVES.includes(name));
    if (reply.play && name === "game/new") scrollTo(0, 0);
    busy = false;
    if (hadFocus) keepFocus();
    if (reply.play) answer();
    element.setAttribute("aria-busy", Boolean(reply.play && computersTurn()));
    return reply;
  }

  /** If what had the focus is gone, it goes to the first thing that can be chosen. */
  function keepFocus() {
    const focused = document.activeElement;
    const isGone = [document.body, status].includes(focused) || focused.matches(":disabled");
    if (!isGone && focused.checkVisibility()) return;
    const next = offers.firstChild ?? mat.querySelector(".can-act") ?? status;
    next.focus({ preventScroll: true });
  }

  const order = async (name, sent) => busy || complain((await send(name, sent)).problems);
  const act = (action) => action && order("game/act", { action: action.number });
  const computersTurn = () => game && !arranging && !past && !game.ending && !game.actions.length;

  async function answer() {
    const asked = game;
    if (!computersTurn()) return;
    await pause(isCalm() ? 0 : BREATH);
    if (asked === game && computersTurn() && element.isConnected) order("game/answer");
  }

  async function lookBack(frame) {
    if (busy || arranging) return;
    const wanted = frame < game.turns.length ? { frame } : null;
    past = wanted;
    log.show(frame);
    const { position, problems } = wanted ? await ask("game/frame", wanted) : {};
    if (past !== wanted) return;
    complain(problems);
    past = position ? { frame, position } : null;
    draw();
    answer();
  }

  const on = {
    look: (piece) => fill(face, figureFace(game, piece)),
    piece(piece) {
      on.look(piece);
      if (busy || past) return;
      if (arranging) arranging.piece = piece;
      if (arranging || !act(choices.pickPiece(piece))) draw();
    },
    spot: (spot) =>
      arranging ? order("game/arrange", { ...arranging, spot }) : act(choices.onSpot(spot)),
    card(card) {
      if (busy) return;
      choices.pickCard(card);
      draw();
    },
  };

  function seat() {
    const seating = JSON.stringify([game.figures, game.names, game.players]);
    if (seating === table) return;
    const captions = game.names.map((name, seat) =>
      [name, game.players[seat]].filter(Boolean).join(", "),
    );
    table = seating;
    const bottom = game.players[1] ? 0 : 1;
    board = makeBoard(game, captions, bottom, on);
    fill(mat, board.element);
    on.look(game.figures.findIndex((figure) => figure.seat === bottom));
  }

  async function show(news, goesOn) {
    const battle = game?.battle?.number;
    [play, game, past] = [news, news.game, null];
    advice.forget();
    setup.update(play.players);
    element.classList.toggle("no-game", !game);
    if (!game) {
      setup.element.open = true;
      return fill(mat);
    }
    seat();
    if (!game.battle?.is_recent) fill(wheels);
    else if (!goesOn || game.battle.number !== battle) {
      const spun = battleWheels(game, goesOn);
      fill(wheels, spun.element);
      if (goesOn) {
        status.textContent = "The wheels spin…";
        fill(offers);
        await spun.stopped;
      }
    }
    choices = new Choices(game);
    log.tell(game.turns);
    fill(remarks, notes(game.notes));
    draw();
  }

  function offered(action) {
    const named = [action.piece, action.other].map((piece) => game.figures[piece]).filter(Boolean);
    const tags = named.map((figure) => figure.tag).join(", ");
    const odds = action.odds && fallsBar(action.odds, ...named.map((figure) => figure.name));
    const attributes = { type: "button", "data-key": action.number, onclick: () => act(action) };
    return h("button.offer", attributes, action.text, tags && h("small", {}, ` ${tags} `), odds);
  }

  function arrange(begins) {
    [arranging, past] = [begins ? {} : null, null];
    advice.forget();
    draw();
    answer();
  }

  // Each of the three ways to show the game gives its words, and its tools.

  function drawArranging() {
    const isHeld = arranging.piece !== undefined;
    const free = [...game.board.points.keys()].filter((spot) => !choices.taken.includes(spot));
    const open = { pieces: [...game.figures.keys()], spots: isHeld ? free : [] };
    board.draw(game.position, open, arranging);
    return [
      `Pick any figure, then its spot. ${"AB"[game.position.seat]} is to move.`,
      button("Play from here", () => arrange(false), { kind: "primary" }),
      button("To the bench", () => order("game/arrange", arranging), { disabled: !isHeld }),
      button("Other side to move", () => order("game/arrange")),
    ];
  }

  function drawPast() {
    const { frame, position } = past;
    board.draw(position);
    return [
      `Looking back: ${"AB"[position.seat]} is to play turn ${position.turn}.`,
      button("Back to the game", () => log.go(game.turns.length), { kind: "primary" }),
      button("Play from here", () => order("game/rewind", { frame })),
    ];
  }

  function drawGame() {
    board.draw(game.position, choices.open, choices);
    const mover = game.players.some(Boolean) ? "" : `, ${"AB"[game.to_choose]}`;
    const prompt = game.actions.length ? choices.prompt : "The computer is thinking…";
    const review = { kind: game.ending ? "primary" : "", disabled: game.turns.length < 2 };
    const hint = { disabled: !game.actions.length };
    return [
      game.ending || `Turn ${game.position.turn}${mover}. ${prompt}`,
      !game.ending && button("Hint", () => advice.start("hint"), hint),
      button("Take back", () => order("game/take-back"), { disabled: !game.can_take_back }),
      button("Review", () => advice.start("review"), review),
      button("Set up", () => arrange(true)),
      game.ending && button("Play again", setup.open),
      game.can_record &&
        button(`Add to ${play.games_file ?? "the real games"}`, () => order("game/record")),
      play.recorded &&
        button(`Download real games (${play.recorded})`, () => download("games/download")),
      play.can_resume && button("Back to the last game", () => order("game/resume")),
    ];
  }

  function draw() {
    const isLive = !arranging && !past;
    const [words, ...buttons] = (isLive ? drawGame : past ? drawPast : drawArranging)();
    status.textContent = words;
    fill(card, notes([isLive && state.deck[choices.card]]));
    fill(tools, buttons);
    fill(offers, isLive && choices.worded.map(offered));
    element.classList.toggle("not-live", !isLive);
    notation.value = (past ?? game).position.notation;
    for (const part of [log, advice]) part.show(past?.frame ?? game.turns.length);
  }

  const turn = h("section.panel.stack", { "aria-label": "The turn" });
  turn.append(status, card, offers, tools, advice.element, wheels);
  const events = panel(".stack", "The game so far", log.element);
  const copying = h(".panel.copying", {}, field("This position, to copy", notation), remarks);
  const element = h(
    ".play.no-game",
    {},
    mat,
    h(".stack.beside", {}, turn, events),
    h(".stack.aside", {}, face, setup.element, copying),
  );

  async function load() {
    const reply = await ask("game");
    if (reply.problems) return complain(reply.problems);
    await show(reply.play, false);
    await setup.takeUp();
    answer();
  }

  let isLoaded = false;
  return {
    element,
    update(foreign) {
      setup.element.hidden = Boolean(state.engine);
      if (state.engine) fill(mat, h("p.empty", {}, "The board appears once the engine is ready."));
      else if (!isLoaded || foreign.includes("game")) load();
      else if (play) setup.update(play.players);
      isLoaded = !state.engine;
    },
  };
}
