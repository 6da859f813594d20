// A scatter plot's dots are smaller than a finger and may overlap, so the nearest one is meant.
for (const frame of document.querySelectorAll(".scatter .frame")) {
  const dots = [...frame.querySelectorAll(".dot")];
  const REACH = 28; // pixels
  let meant = null;

  const point = ({ clientX, clientY, target }) => {
    const distances = dots.map((dot) => {
      const { x, y, width, height } = dot.getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    });
    const least = Math.min(...distances);
    const named = dots.find((dot) => dot.hash === target.closest(".label")?.hash);
    const onDot = least < 7; // a browser may hand a tap there to a label nearby
    meant = (!onDot && named) || (least < REACH ? dots[distances.indexOf(least)] : null);
    for (const dot of dots) dot.classList.toggle("near", dot === meant);
  };
  frame.addEventListener("pointerdown", point);
  frame.addEventListener("pointermove", point);
  frame.addEventListener("pointerleave", () => meant?.classList.remove("near"));
  frame.addEventListener("click", (event) => {
    if (!event.detail || !meant) return; // by keyboard, or the click below
    event.preventDefault();
    event.stopPropagation();
    meant.click();
  });

  // One stop for Tab, and the arrow keys within.
  dots.forEach((dot, n) => (dot.tabIndex = n ? -1 : 0));
  frame.addEventListener("keydown", (event) => {
    const at = dots.indexOf(event.target);
    const to = { ArrowUp: at - 1, ArrowLeft: at - 1, ArrowDown: at + 1, ArrowRight: at + 1, Home: 0, End: dots.length - 1 };
    const next = dots[to[event.key]];
    if (at < 0 || !next || event.altKey || event.metaKey) return;
    event.preventDefault();
    [event.target.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  });
}
