"use strict";
// Sorting and searching. Without scripts the page is still whole, so the controls are added here.
{
  const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/’/g, "'").toLowerCase();

  const sortBy = (table, heading) => {
    const numeric = heading.classList.contains("number");
    const was = heading.getAttribute("aria-sort");
    const descending = was ? was === "ascending" : numeric;
    for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
    const key = (row) => {
      const cell = row.cells[heading.cellIndex];
      return (cell.dataset.key ?? cell.textContent).trim();
    };
    const rows = [...table.tBodies[0].rows].map((row) => [key(row), row]);
    rows.sort(([a], [b]) => {
      if (a === "" || b === "") return (a === "") - (b === ""); // the unknown go last either way
      return (descending ? -1 : 1) * (numeric ? a - b : collator.compare(a, b));
    });
    table.tBodies[0].append(...rows.map(([, row]) => row));
  };

  for (const table of document.querySelectorAll("table[data-sortable]")) {
    for (const heading of table.querySelectorAll("thead th:not(.plot)")) {
      const button = document.createElement("button");
      button.append(...heading.childNodes);
      button.addEventListener("click", () => sortBy(table, heading));
      heading.append(button);
    }
  }

  const words = (item) =>
    plain(item.dataset.words ?? [...item.children].map((cell) => cell.textContent).join(" "));

  for (const input of document.querySelectorAll("input[data-filters]")) {
    const list = document.getElementById(input.dataset.filters);
    const items = [...(list.tBodies?.[0] ?? list).children].map((item) => [item, words(item)]);
    const filter = () => {
      const sought = plain(input.value).split(/\s+/).filter(Boolean);
      for (const [item, text] of items) item.hidden = !sought.every((word) => text.includes(word));
      const shown = items.filter(([item]) => !item.hidden).length;
      input.nextElementSibling.textContent = sought.length ? `${shown} of ${items.length}` : "";
    };
    input.addEventListener("input", filter);
    input.parentElement.hidden = false;
    // A link must reach its figure even when a search has hidden it.
    document.addEventListener("click", ({ target }) => {
      const goal = document.getElementById(target.closest("a")?.hash.slice(1));
      if (goal?.hidden && list.contains(goal)) {
        input.value = "";
        filter();
      }
    });
  }

  let folded = [];
  addEventListener("beforeprint", () => {
    folded = [...document.querySelectorAll("details:not([open], .screen)")];
    for (const details of folded) details.open = true;
  });
  addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)));
}
