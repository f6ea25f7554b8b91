// In the page's pixels.
const MOUSE_REACH = 14;
const FINGER_REACH = 28;
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

const element = (id) => document.getElementById(id);
const { milliseconds, pause, frames, layouts, texts } = await decompressed(element("data").textContent);
const pictures = JSON.parse(element("pictures").textContent);
const plot = element("plot");
const picture = element("picture");
const slider = element("slider");
const card = element("card");
const ring = element("ring");
const width = Number(picture.getAttribute("width"));
const height = Number(picture.getAttribute("height"));

let chosenId = null;
let hoveredId = null;
let timer = null;

function decompressed(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function spots() {
  const frame = frames[slider.valueAsNumber];
  return layouts[frame.layout].map(([id, x, y, heading], index) => ({
    id,
    x: x / width,
    y: y / height,
    heading: texts[heading],
    numbers: texts[frame.numbers[index]],
  }));
}

function showFrame() {
  const frame = frames[slider.valueAsNumber];
  picture.src = pictures[slider.valueAsNumber];
  picture.alt = `${frame.setting}: ${frame.facts}`;
  slider.setAttribute("aria-valuetext", picture.alt);
  element("setting").textContent = frame.setting;
  element("facts").textContent = frame.facts;
  element("facts").classList.toggle("unsolved", !frame.isSolved);
  showPoint();
}

function showPoint() {
  const spot = spots().find(({ id }) => id === (hoveredId ?? chosenId));
  ring.hidden = !spot;
  card.replaceChildren();
  if (!spot) return;
  // Each name is isolated, so that one written right to left cannot reorder its neighbours.
  spot.heading.split("\n").forEach((part, index) => {
    if (index > 0) card.append("  ·  ");
    card.appendChild(document.createElement("bdi")).textContent = part;
  });
  card.append(`\n${spot.numbers}`);
  ring.style.left = `${100 * spot.x}%`;
  ring.style.top = `${100 * spot.y}%`;
  card.style.setProperty("--x", ring.style.left);
  card.style.setProperty("--y", `${spot.y * plot.clientHeight}px`);
  card.style.setProperty("--shift-x", spot.x < 0.5 ? "20px" : "calc(-100% - 20px)");
  card.style.setProperty("--shift-y", spot.y < 0.5 ? "8px" : "calc(-100% - 8px)");
}

function idNear(event) {
  const box = picture.getBoundingClientRect();
  let reach = event.pointerType === "mouse" ? MOUSE_REACH : FINGER_REACH;
  let nearest = null;
  for (const { id, x, y } of spots()) {
    const distance = Math.hypot(box.left + x * box.width - event.clientX, box.top + y * box.height - event.clientY);
    if (distance <= reach) {
      reach = distance;
      nearest = id;
    }
  }
  return nearest;
}

function choose(id) {
  chosenId = id;
  hoveredId = null;
  showPoint();
}

function chooseNext(step) {
  const ids = spots().sort((one, other) => one.x - other.x).map(({ id }) => id);
  const index = ids.indexOf(chosenId);
  choose(ids.at(index < 0 ? Math.min(step, 0) : (index + step) % ids.length) ?? null);
}

function advance() {
  slider.value = (slider.valueAsNumber + 1) % frames.length;
  showFrame();
  timer = setTimeout(advance, slider.valueAsNumber === frames.length - 1 ? pause : milliseconds);
}

function setPlaying(isPlaying) {
  clearTimeout(timer);
  timer = null;
  element("play").textContent = isPlaying ? "Pause" : "Play";
  card.setAttribute("aria-live", isPlaying ? "off" : "polite");
  if (isPlaying) advance();
}

element("play").addEventListener("click", () => setPlaying(timer === null));
slider.addEventListener("input", () => {
  setPlaying(false);
  showFrame();
});
plot.addEventListener("pointermove", (event) => {
  if (event.pointerType !== "mouse") return;
  hoveredId = idNear(event);
  showPoint();
});
plot.addEventListener("pointerleave", () => choose(chosenId));
plot.addEventListener("pointerup", (event) => choose(idNear(event)));
plot.addEventListener("keydown", (event) => {
  if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
  event.preventDefault();
  chooseNext(ARROWS[event.key]);
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") choose(null);
  if (event.key === " " && event.target !== element("play")) {
    event.preventDefault();
    setPlaying(timer === null);
  }
});
window.addEventListener("resize", showPoint);
showFrame();
