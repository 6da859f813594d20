// The fields of one figure. Each change goes to the server, which answers with the figure as read.

import { button, field, fill, h, input, mark, select, sentence } from "../dom.js";
import { change, state } from "../store.js";
import { addSegment, donorFor, makeUp, recolour, removeSegment, strengthOf } from "./cells.js";
import { wheelEditor } from "./wheel.js";

const COLOURS = ["White", "Gold", "Purple", "Blue", "Miss"].map((one) => [one.toLowerCase(), one]);
const MOST_SEGMENTS = 32;
const TYPING = 400; // ms to wait for the rest of a sentence
const NAMING = 1500; // and of a name: teams follow it, and Mew is on the way to Mewtwo
const UNREAD = "unread"; // in the tab's storage: fields that hold a mistake, so a reload keeps them

/** `touched` is called at once on a change, and `read` with the figure, or with none on a mistake. */
export function editor(figure, { touched, read }) {
  const unread = JSON.parse(sessionStorage.getItem(UNREAD));
  const resumed = unread?.name === figure.name && unread.version === state.version;
  const cells = structuredClone(resumed ? unread.cells : figure.cells);
  const { segments } = cells;
  let [gesture, changes, queued, closed, timer] = ["", 0, false, false, 0];
  let [last, hasProblems, typedArc] = [figure, false, ""];
  const begin = () => {
    gesture = crypto.randomUUID();
  };
  const wheel = wheelEditor(segments, { begin, moved: () => changed() });
  const [rows, general] = [h("ol.segments"), h("p.problem", { role: "alert" })];

  function changed(wait = 0) {
    changes++;
    wheel.place();
    rows.querySelectorAll(".arc input").forEach((arc, place) => {
      if (arc !== document.activeElement) arc.value = segments[place].arc;
    });
    touched();
    clearTimeout(timer);
    timer = wait && setTimeout(send, wait);
    if (!wait) send();
  }

  async function send() {
    clearTimeout(timer);
    timer = 0;
    if (queued) return;
    queued = true;
    let sent = 0;
    const reply = await change("figures", "figure/edit", () => {
      [queued, sent] = [false, changes];
      return !closed && { id: figure.id, cells, gesture };
    });
    if (reply.dropped || closed) return;
    if (reply.figure) showFigure(reply.figure);
    if (sent !== changes) return;
    hasProblems = Boolean(reply.problems);
    const placed = (one) => (one.field === "arcs" && typedArc ? { ...one, field: typedArc } : one);
    general.textContent = mark(element, reply.problems?.map(placed))
      .map((one) => `${one.cause} ${one.fix}`)
      .join(" ");
    const kept = hasProblems ? { name: last.name, version: state.version, cells } : null;
    sessionStorage.setItem(UNREAD, JSON.stringify(kept));
    read(reply.figure);
  }

  function showFigure(shown) {
    last = shown;
    wheel.draw(shown.wheel);
    const readings = [shown.power, ...shown.readings];
    element.querySelectorAll(".reading").forEach((place, number) => {
      const [reading, typed] = [readings[number], place.parentNode.querySelector("textarea").value];
      place.textContent = reading && reading !== typed ? `Reads as: ${reading}` : "";
    });
  }

  function text(label, holder, column, { place, ...attributes } = {}) {
    const isSentence = column === "effect" || column === "power";
    let [donor, was] = [];
    const control = (isSentence ? sentence : input)(holder[column], {
      ...attributes,
      onfocus: () => {
        begin();
        donor = column === "arc" && donorFor(segments, place);
        was = donor?.arc;
      },
      oninput: () => {
        holder[column] = control.value;
        if (column === "arc") typedArc = key;
        if (donor) makeUp(segments, donor, was);
        changed(isSentence ? TYPING : column === "figure" ? NAMING : 0);
      },
      onchange: () => timer && send(),
    });
    const own = place === undefined;
    const [key, prefix] = own ? [column, ""] : [`${place}.${column}`, `Segment ${place + 1}`];
    const made = field(label, control, { key, prefix, kind: column });
    if (isSentence) made.append(h("p.reading"));
    return made;
  }

  const rebuilt = (edit) => (event) => {
    begin();
    edit(event);
    typedArc = "";
    showRows();
    changed();
  };

  function row(segment, place) {
    const [prefix, strength] = [`Segment ${place + 1}`, strengthOf(segment)];
    const onchange = rebuilt((event) => recolour(segment, event.target.value));
    const icon = (sign, words, edit, disabled) => {
      const names = { "aria-label": words, title: words, "data-key": words };
      return button(sign, rebuilt(edit), { kind: "icon", disabled, ...names });
    };
    const raise = () => segments.splice(place - 1, 0, ...segments.splice(place, 1));
    const remove = () => removeSegment(segments, place);
    const colour = { key: `${place}.colour`, prefix, kind: "colour" };
    const label = strength === "stars" ? "Stars" : "Damage";
    return h(
      "li",
      { style: `--colour: var(--${segment.colour})` },
      text("Attack", segment, "attack", { place }),
      field("Colour", select(COLOURS, segment.colour, { onchange }), colour),
      strength && text(label, segment, strength, { place, inputmode: "numeric" }),
      text("Arc", segment, "arc", { place, inputmode: "decimal" }),
      text("Effect", segment, "effect", { place, placeholder: "None" }),
      h(
        ".tools",
        {},
        icon("↑", `Move segment ${place + 1} up`, raise, place === 0),
        icon("×", `Remove segment ${place + 1}`, remove, segments.length === 1),
      ),
    );
  }

  const add = button(
    "Add a segment",
    rebuilt(() => addSegment(segments)),
  );

  function showRows() {
    fill(rows, segments.map(row));
    add.disabled = segments.length >= MOST_SEGMENTS;
  }

  const own = h(
    ".own",
    {},
    text("Name", cells, "figure"),
    text("MP", cells, "mp", { inputmode: "numeric" }),
    text("Rarity", cells, "rarity"),
    text("Types", cells, "types", { placeholder: "Fire/Flying" }),
    text("Species", cells, "species", { placeholder: "As its name" }),
    text("Power", cells, "power", { placeholder: "None" }),
    h("p.note", {}, "Drag a handle on the rim, or type. Write effects and powers in English."),
  );
  const element = h(
    ".editor",
    {},
    h("section.panel.wheel-panel", { "aria-label": "Wheel" }, wheel.element, own),
    h("section.panel.segments-panel", { "aria-label": "Segments" }, general, rows, add),
  );
  showRows();
  showFigure(figure);
  wheel.place();
  if (resumed) queueMicrotask(changed);

  return {
    element,
    hasProblems: () => hasProblems,
    flush: () => timer && send(),
    close() {
      closed = true;
      sessionStorage.removeItem(UNREAD);
    },
  };
}
