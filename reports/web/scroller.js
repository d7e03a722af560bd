// What is too wide for its place scrolls sideways, and says so, since a phone shows no scroll bar.
/* global html */
/* exported scroller */

/** style.css fades each edge that has more beyond it. @param {HTMLElement} content */
function scroller(content) {
  const pane = html("div", "scrolls", content);
  const hint = html("div", { class: "scroll-hint", hidden: "", "aria-hidden": "true" }, "Scroll sideways for more ↔");
  const update = () => {
    const beyond = pane.scrollWidth - pane.clientWidth;
    hint.hidden = beyond <= 1;
    pane.classList.toggle("more-left", pane.scrollLeft > 1);
    pane.classList.toggle("more-right", beyond - pane.scrollLeft > 1);
  };
  pane.addEventListener("scroll", update);
  const observer = new ResizeObserver(() => requestAnimationFrame(update));
  for (const each of [pane, content]) observer.observe(each);
  return html("div", "", hint, pane);
}
