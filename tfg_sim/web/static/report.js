// The Report screen.

import { button, field, fill, h, input, mark, panel, select } from "./dom.js";
import { markStale, showPage } from "./page.js";
import { root, state } from "./store.js";
import { progressOf, Study } from "./study.js";

const DEPTHS = [
  ["quick", "A first look"],
  ["full", "The full report"],
];

export function reportScreen() {
  const depth = select(DEPTHS, "quick");
  const games = input("", { inputmode: "numeric", placeholder: "As needed" });
  const result = h("div");
  let [findings, resumed] = [null, false];
  const study = new Study((job) => {
    progress.show(mark(form, job.problems).length || !job.problems ? job : null);
    start.disabled = study.running;
    if (job.state === "done") findings = job;
    if (!study.running) show();
  });
  const progress = progressOf(() => study, "the report");
  const begin = () => study.start("report", { quick: depth.value === "quick", games: games.value });
  const start = button("Start the report", begin, { kind: "primary" });

  function show() {
    const version = findings?.version ?? state.report.version;
    const link = { href: new URL("report/index.html", root), target: "_blank", "data-key": "open" };
    const open = h("p", {}, h("a.button.primary", link, "Open the report"));
    fill(result, version ? open : h("p.note", {}, "No report has been made yet."));
    if (findings) result.append(showPage(findings.result.page));
    markStale(result, Boolean(version) && version !== state.version);
  }

  const form = h(
    ".stack",
    {},
    h("p", {}, "What is too strong or too weak, why, and what to do, with your unsaved edits."),
    h(".row", {}, field("Depth", depth), field("Games", games, { key: "games" })),
    h(".toolbar", {}, start),
    progress,
    h("p.note", {}, "You can go on editing and playing while it runs."),
  );
  return {
    element: h(".split", {}, panel("", "Balance report", form), panel("", "Findings", result)),
    update() {
      if (state.report.job && !resumed && !study.job) study.resume(state.report.job);
      resumed = true;
      show();
    },
  };
}
