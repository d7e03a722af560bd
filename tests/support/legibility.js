// The body of a function that lists what cannot be read on a page: text that is faint, cut off or overprinted.
const ink = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

/** Of CSS colours, laid one over another. By the formula of WCAG 2. */
function luminance(colours) {
  for (const colour of colours) {
    ink.fillStyle = colour;
    ink.fillRect(0, 0, 1, 1);
  }
  const [red, green, blue] = [...ink.getImageData(0, 0, 1, 1).data].map((level) =>
    (level <= 10 ? level / 3295 : ((level / 255 + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

const faults = [];
const texts = [...document.querySelectorAll("main *")].filter((element) =>
  element.checkVisibility() && [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()));
for (const element of texts) {
  const ground = [];
  for (let under = element; under; under = under.parentElement) ground.unshift(getComputedStyle(under).backgroundColor);
  const { fill, color } = getComputedStyle(element);
  const [dark, light] = [luminance(ground), luminance([...ground, element instanceof SVGElement ? fill : color])].sort((a, b) => a - b);
  if ((light + 0.05) / (dark + 0.05) < 4.5) faults.push(`faint: ${element.textContent}`);
  if (element.matches(".row .number") && element.scrollWidth > element.clientWidth + 1) faults.push(`too wide: ${element.textContent}`);
  if (element.matches(".row .name") && element.clientWidth < 150) faults.push(`squeezed: ${element.textContent}`);
}
for (const pane of document.querySelectorAll(":is(.functions, .culprits, .events) .scrolls"))
  if (pane.scrollWidth > pane.clientWidth + 1) faults.push(`off the screen: ${pane.textContent.slice(0, 200)}`);
const labels = texts.filter((element) => element.matches("svg text")).map((element) => [element, element.getBoundingClientRect()]);
labels.forEach(([element, box], i) => {
  const frame = element.closest("svg").getBoundingClientRect();
  if (box.left < frame.left - 1 || box.right > frame.right + 1) faults.push(`cut: ${element.textContent}`);
  if (labels.slice(0, i).some(([, other]) => box.left < other.right && other.left < box.right && Math.abs(box.top - other.top) < 10))
    faults.push(`overprinted: ${element.textContent}`);
});
return faults;
