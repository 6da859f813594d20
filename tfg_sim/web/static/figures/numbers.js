// What a figure is worth: its duel odds at once, its value as games are played, and a fix.

import { button, drawing, fill, h, notes, panel, pause } from "../dom.js";
import { markStale } from "../page.js";
import { state } from "../store.js";
import { progressOf, Study } from "../study.js";

const SETTLING = 100; // ms without an edit before games begin
const valueIn = (job) => Object.values(job?.result?.values ?? {})[0];

/** The fair band around the target, with the value's interval now and as saved. */
function gauge(now, before) {
  const { target, band } = now;
  const far = [now, before].filter(Boolean).map((one) => Math.abs(one.value - target) + 0.03);
  const reach = Math.ceil(Math.max(0.1, band * 1.5, ...far) * 20) / 20;
  const at = (x) => Math.max(0, Math.min(100, 50 + (50 * (x - target)) / reach));
  const span = (low, high) => `left: ${at(low)}%; width: ${at(high) - at(low)}%`;
  const marks = (one, kind) => [
    h(`.interval.${kind}`, { style: span(...one.interval) }),
    h(`.dot.${kind}`, { style: `left: ${at(one.value)}%` }),
  ];
  const fair = h(".band", { style: span(target - band, target + band) });
  const ends = ["weak", `target ${now.target_text}`, "strong"].map((text) => h("span", {}, text));
  const track = h(".track", {}, fair, before && marks(before, "before"), marks(now, now.verdict));
  return h(".gauge", { "aria-hidden": "true" }, track, h(".ends", {}, ends));
}

function oddsOf({ odds, odds_before: before, foes, note }) {
  const tile = (words, key) =>
    h(
      ".tile",
      {},
      h("small", {}, `${words} `),
      h("b", {}, odds[key]),
      before && h("small", {}, ` was ${before[key]}`),
    );
  const told = ({ foe, texts }) => `${foe}: knocks out ${texts[0]}, falls ${texts[1]}`;
  const column = (one) => {
    const style = `--up: ${50 * one.knocks_out}%; --down: ${50 * one.falls}%`;
    return h("span", { title: told(one), style });
  };
  return [
    h(".tiles", {}, tile("Knocks out", "knocks_out"), tile("Falls", "falls")),
    h(".foes", { role: "img", "aria-label": "Its odds against each foe" }, foes.map(column)),
    notes([
      `Exact, attacking each of ${foes.length} foes.`,
      `Easiest is ${told(foes[0])}. Hardest is ${told(foes.at(-1))}.`,
      note,
    ]),
  ];
}

/** `measured` is called once the figure's own games are over, and `apply` with a fix's fields. */
export function numbers({ measured, apply }) {
  const [worth, odds, fixes, changes] = [h(".worth-now"), h("div"), h("div"), h("div")];
  let [figure, known, stale, turn] = [null, null, false, 0];
  const value = new Study((job) => {
    if (job?.version === state.version && valueIn(job)) known = job;
    showWorth();
  });
  const before = new Study(showWorth);
  const fix = new Study((job) => {
    progress.show(job);
    suggest.disabled = stale || fix.running;
    const found = job?.state === "done" && job.result;
    fill(fixes, found && [h("p", {}, found.summary), found.fixes.map(offered), notes(found.notes)]);
  });
  const progress = progressOf(() => fix, "the search for a fix");
  const suggest = button("Suggest a fix", () => fix.start("fix", { id: figure.id }), {
    disabled: true,
  });

  const offered = (one) =>
    h(
      ".fix",
      {},
      drawing(one.wheel),
      h(
        "ul",
        {},
        one.changes.map((text) => h("li", {}, text)),
      ),
      h("p.note", {}, `${one.value}; ${one.works ? "confirmed" : "not confirmed"}.`),
      button("Apply", () => apply(one.cells), { kind: "primary" }),
    );

  function showWorth() {
    const [now, was] = [valueIn(known), figure?.changes.length ? valueIn(before.job) : null];
    const stopped = value.job?.state === "cancelled" && known === value.job;
    const waiting = state.engine ? "Waiting for the engine…" : "Playing the first games…";
    const big = now && [h("b", {}, now.text), " points ", h("span.verdict", {}, now.words)];
    fill(
      worth,
      now && h(`p.big.${now.verdict}`, {}, big),
      now && gauge(now, was),
      now && h("p.detail", {}, `95% interval ${now.detail}${value.running ? "…" : "."}`),
      was && h("p.detail.was", {}, `Before your edits: ${was.text} (${was.detail}).`),
      value.job?.error ? h("p.problem", {}, value.job.error) : !now && h("p.note", {}, waiting),
      stopped && !stale && button("Play on", measure),
      notes(known?.result.notes),
    );
    markStale(worth, Boolean(now) && (stale || known.version !== state.version));
  }

  async function measure() {
    const mine = ++turn;
    await pause(SETTLING);
    if (mine !== turn) return;
    const job = await value.start("value", { id: figure.id });
    if (!job || mine !== turn) return;
    if (figure.changes.length) await before.start("before", { id: figure.id });
    if (mine === turn) measured();
  }

  const board = panel("", "Value on the board", worth, suggest, progress, fixes);
  return {
    element: h(".numbers", {}, board, panel("", "Duel odds", odds), changes),
    touched() {
      [stale, turn] = [true, turn + 1];
      markStale(odds, true);
      fix.forget();
      showWorth();
    },
    show(shown) {
      const [other, unedited] = [shown.id !== figure?.id, !shown.changes.length];
      const saved = !other && !figure.changes.length && known?.state === "done" && known;
      [figure, stale] = [shown, false];
      if (other) {
        known = null;
        value.forget();
        fix.cancel();
      }
      if (other || unedited) before.forget();
      else if (saved) before.job = saved;
      if (other || fix.job?.version !== state.version) fix.forget();
      fill(odds, oddsOf(shown));
      markStale(odds, false);
      const edits = h(
        "ul",
        {},
        shown.changes.map((text) => h("li", {}, text)),
      );
      fill(changes, !unedited && panel("", "Unsaved edits", edits));
      showWorth();
      measure();
    },
  };
}
