// The frame: which screen is shown, and the banners above it.

import { button, fill, h } from "./dom.js";
import { duelScreen } from "./duel.js";
import { figuresScreen } from "./figures/screen.js";
import { playScreen } from "./play/screen.js";
import { reportScreen } from "./report.js";
import { command, keepUp, listen, refresh, state } from "./store.js";
import { teamsScreen } from "./teams/screen.js";

// Each makes an `element`, and an `update(foreign)` that is called while it is the one shown.
const MAKERS = {
  figures: figuresScreen,
  duel: duelScreen,
  teams: teamsScreen,
  play: playScreen,
  report: reportScreen,
};
const screens = {};
const dismissed = new Set(JSON.parse(sessionStorage.getItem("dismissed")));
let shown = null;
let banners = "";

function route() {
  const name = Object.hasOwn(MAKERS, location.hash.slice(1)) ? location.hash.slice(1) : "figures";
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", link.hash === `#${name}` ? "page" : "false");
  }
  screens[name] ??= MAKERS[name]();
  shown = screens[name];
  fill(document.querySelector("main"), shown.element);
  scrollTo(0, 0);
  shown.update(Object.keys(state.revisions));
}

function showBanners() {
  const notices = state.notices.filter((text) => !dismissed.has(text));
  const now = JSON.stringify([state.lost, state.engine, state.outside, notices]);
  if (now === banners) return;
  banners = now;
  const banner = (text, control) => h(".banner", {}, h("p", {}, text), control);
  const takeIn = async () => {
    await command("figures", "figures/take-in");
    shown.update(["figures"]);
  };
  const dismiss = (text) => () => {
    sessionStorage.setItem("dismissed", JSON.stringify([...dismissed.add(text)]));
    showBanners();
  };
  fill(
    document.querySelector("#banners"),
    state.lost && banner(state.lost),
    state.engine && banner(`${state.engine} Editing and duels work already.`),
    state.outside &&
      banner(
        `${state.sheet.name} was changed outside the workbench. Your edits stay on top of it.`,
        button("Take in its changes", takeIn),
      ),
    notices.map((text) => banner(text, button("Dismiss", dismiss(text)))),
  );
}

await refresh();
listen((foreign) => {
  showBanners();
  shown.update(foreign);
});
document.querySelector("#credit").textContent = state.credit;
addEventListener("hashchange", route);
route();
showBanners();
keepUp();
