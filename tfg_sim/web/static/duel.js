// The Duel screen: the exact odds of one battle, and why.

import {
  button,
  checkbox,
  field,
  fill,
  h,
  input,
  mark,
  meanings,
  offer,
  panel,
  select,
} from "./dom.js";
import { fallsBar, markStale, showPage } from "./page.js";
import { ask, everyone, receive, state } from "./store.js";

export function duelScreen() {
  const conditions = [["", "Healthy"], ...state.conditions];
  const [a, b] = [0, 1].map(() => ({
    figure: select(),
    condition: select(conditions),
    damage: input("", { placeholder: "0" }),
    texts: h("div"),
  }));
  const toTheEnd = h("input", { type: "checkbox" });
  const [result, problem] = [h("div"), h("p.problem", { role: "alert" })];
  let [turn, version] = [0, ""];

  async function fight() {
    const [mine, sent] = [++turn, { to_the_end: toTheEnd.checked }];
    for (const [name, side] of Object.entries({ a, b })) {
      sent[name] = side.figure.value;
      sent[`${name}_condition`] = side.condition.value;
      sent[`${name}_damage`] = side.damage.value;
    }
    markStale(result, result.hasChildNodes());
    const reply = await ask("duel", sent);
    if (mine !== turn) return;
    problem.textContent = mark(form, reply.problems)
      .map((one) => one.text)
      .join(" ");
    if (reply.problems) return;
    fill(a.texts, meanings(reply.texts[0]));
    fill(b.texts, meanings(reply.texts[1]));
    fill(result, fallsBar(reply.falls, sent.a, sent.b), showPage(reply.page));
    markStale(result, false);
  }

  function swap() {
    for (const part of ["figure", "condition", "damage"])
      [a[part].value, b[part].value] = [b[part].value, a[part].value];
    fight();
  }

  const fields = (side, name, who) =>
    h(
      ".row",
      {},
      field(who, side.figure, { kind: "wide" }),
      field("Condition", side.condition, { prefix: `${who}'s` }),
      field("Added damage", side.damage, { key: `${name}_damage`, prefix: `${who}'s` }),
    );
  const form = h(
    ".stack",
    { oninput: fight },
    fields(a, "a", "Attacker"),
    a.texts,
    fields(b, "b", "Defender"),
    b.texts,
    checkbox("Attack until a figure leaves the field", toTheEnd),
    h(".toolbar", {}, button("Swap sides", swap)),
    problem,
  );
  return {
    element: h(".split", {}, panel("", "Duel", form), panel(".duel", "The odds", result)),
    update() {
      const { attacker, defender } = receive();
      if (version === state.version && !attacker) return;
      const names = everyone().map((one) => one.name);
      const edited = state.figures.find((one) => one.id === sessionStorage.getItem("figure"));
      const another = () => names.find((name) => name !== a.figure.value);
      offer(a.figure, names, attacker || a.figure.value || edited?.name);
      offer(b.figure, names, defender || b.figure.value || another());
      if (attacker) for (const side of [a, b]) side.condition.value = side.damage.value = "";
      version = state.version;
      fight();
    },
  };
}
