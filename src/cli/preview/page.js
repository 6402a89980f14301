// @ts-check

/** @typedef {{ version: number, name: string, error: string | null, view: string | null }} News */
/**
 * @typedef {{ svg?: string, view?: string, title?: string | null, error?: string,
 *   width?: number, height?: number, overshoot?: number }} Picture
 */

const DEGREES_PER_PIXEL = 0.4;
const DEGREES_PER_KEY = 5;
const ZOOM_STEP = 1.25;
const [LEAST_ZOOM, MOST_ZOOM, MOST_FITTED_ZOOM] = [0.05, 32, 1.5];
const RETRY_MS = 500;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const root = document.documentElement;
const stage = element("stage");
const picture = /** @type {HTMLImageElement} */ (element("picture"));

/** @type {News} */
let news = { version: 0, name: "", error: null, view: null };
let connected = true;
/** Why the scene cannot be seen from the present direction. */
let viewError = "";
let theme = "light";
/** Degrees dragged away from the scene's own view. */
let turn = { right: 0, down: 0 };
let size = { width: 1, height: 1 };
let zoom = 1;
let pan = { x: 0, y: 0 };
/** Whether the zoom follows the window, as it does until the user chooses one. */
let fitted = true;

// Talking to the compiler

/** @param {string} url */
async function get(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

async function followSaves() {
  for (;;) {
    try {
      // A restarted scenec counts versions afresh.
      const seen = connected ? news.version : 0;
      /** @type {News} */
      const next = await get(`/news?seen=${seen}`);
      if (next.version === seen) continue;
      // A turn is measured from the scene's view, so it ends when a new one is pasted in.
      if (next.view !== news.view) turn = { right: 0, down: 0 };
      news = next;
      connected = true;
      element("name").textContent = news.name;
      document.title = `${news.name} · scenec`;
      redraw(true);
    } catch {
      connected = false;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
    showStatus();
  }
}

let drawing = false;
let outdated = false;
let refitting = false;

/**
 * Keeps one request in flight, always for the newest turn, so a slow scene builds no queue.
 * @param {boolean} refit Whether a fitted zoom may change, which it must not in mid-drag.
 */
async function redraw(refit) {
  outdated = true;
  refitting ||= refit;
  element("reset").toggleAttribute("disabled", !turn.right && !turn.down);
  if (drawing) return;
  drawing = true;
  stage.ariaBusy = "true";
  while (outdated) {
    outdated = false;
    const asked = turn;
    const query = `right=${turn.right.toFixed(2)}&down=${turn.down.toFixed(2)}&theme=${theme}`;
    try {
      /** @type {Picture} */
      const next = await get(`/picture?${query}`);
      asked.down -= next.overshoot ?? 0;
      await show(next);
    } catch (error) {
      // Following the saves reports a lost connection, and redraws when it is back.
      console.warn(error);
    }
  }
  drawing = refitting = false;
  stage.ariaBusy = "false";
}

// Showing

/** @param {Picture} next */
async function show({ svg, view, title, error, width = 1, height = 1 }) {
  if (svg) {
    // Loaded aside first, so that picture and size change together with no blank frame.
    const loading = new Image();
    await new Promise((resolve, reject) => {
      loading.onload = resolve;
      loading.onerror = reject;
      loading.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    });
    const old = picture.src;
    picture.src = loading.src;
    picture.alt = title ?? news.name;
    picture.hidden = false;
    URL.revokeObjectURL(old);
    size = { width, height };
    element("size").textContent = `${width} × ${height}`;
    if (fitted && refitting) fit();
    place();
  }
  element("view").textContent = view ?? "";
  viewError = error ?? "";
  showStatus();
}

function showStatus() {
  const lost = "Disconnected\nThis page will carry on when scenec preview runs again.";
  const message = connected ? news.error || viewError : lost;
  element("error").textContent = message;
  element("error").hidden = !message;
  const status = !connected ? "disconnected" : message ? "broken" : "live";
  root.dataset.status = element("status").title = element("status").ariaLabel = status;
}

function place() {
  picture.style.width = `${size.width * zoom}px`;
  picture.style.height = `${size.height * zoom}px`;
  picture.style.translate = `calc(${pan.x}px - 50%) calc(${pan.y}px - 50%)`;
  element("zoom").textContent = `${Math.round(zoom * 100)}%`;
}

function fit() {
  const room = 0.92 * Math.min(stage.clientWidth / size.width, stage.clientHeight / size.height);
  zoom = Math.min(room, MOST_FITTED_ZOOM);
  pan = { x: 0, y: 0 };
  fitted = true;
  place();
}

/**
 * @param {number} factor
 * @param {{ x: number, y: number }} still The point that stays put, from the stage's centre.
 */
function zoomBy(factor, still = { x: 0, y: 0 }) {
  const change = Math.min(Math.max(zoom * factor, LEAST_ZOOM), MOST_ZOOM) / zoom;
  zoom *= change;
  pan = { x: still.x + (pan.x - still.x) * change, y: still.y + (pan.y - still.y) * change };
  fitted = false;
  place();
}

const switchZoom = () => (fitted ? zoomBy(1 / zoom) : fit());

/** @param {number} right @param {number} down */
function turnBy(right, down) {
  turn.right += right;
  turn.down += down;
  redraw(false);
}

function resetTurn() {
  turn = { right: 0, down: 0 };
  redraw(false);
}

/** @param {string} chosen */
function setTheme(chosen) {
  root.dataset.theme = theme = chosen;
  for (const id of ["light", "dark"]) element(id).ariaPressed = String(id === chosen);
  redraw(false);
}

// Listening

/** @type {PointerEvent | null} */
let pointer = null;

stage.onpointerdown = (event) => {
  if (event.button === 2 || !event.isPrimary) return;
  stage.setPointerCapture(event.pointerId);
  pointer = event;
};
stage.onlostpointercapture = () => (pointer = null);
stage.onpointermove = (event) => {
  if (event.pointerId !== pointer?.pointerId) return;
  const [x, y] = [event.clientX - pointer.clientX, event.clientY - pointer.clientY];
  pointer = event;
  if (event.shiftKey || event.buttons === 4) {
    pan = { x: pan.x + x, y: pan.y + y };
    fitted = false;
    place();
  } else {
    turnBy(x * DEGREES_PER_PIXEL, y * DEGREES_PER_PIXEL);
  }
};
stage.onwheel = (event) => {
  event.preventDefault();
  const { left, top, width, height } = stage.getBoundingClientRect();
  const still = { x: event.clientX - left - width / 2, y: event.clientY - top - height / 2 };
  // A pinch on a touchpad arrives as small steps with Ctrl held.
  const steps = -event.deltaY / (event.ctrlKey ? 25 : 120);
  zoomBy(ZOOM_STEP ** Math.min(Math.max(steps, -1), 1), still);
};

/** @type {Record<string, () => void>} */
const keys = {
  ArrowLeft: () => turnBy(-DEGREES_PER_KEY, 0),
  ArrowRight: () => turnBy(DEGREES_PER_KEY, 0),
  ArrowUp: () => turnBy(0, -DEGREES_PER_KEY),
  ArrowDown: () => turnBy(0, DEGREES_PER_KEY),
  Escape: resetTurn,
  "+": () => zoomBy(ZOOM_STEP),
  "=": () => zoomBy(ZOOM_STEP),
  "-": () => zoomBy(1 / ZOOM_STEP),
  0: switchZoom,
};
document.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || !keys[event.key]) return;
  event.preventDefault();
  keys[event.key]();
};

element("zoom-in").onclick = keys["+"];
element("zoom-out").onclick = keys["-"];
element("zoom").onclick = switchZoom;
element("reset").onclick = resetTurn;
element("light").onclick = () => setTheme("light");
element("dark").onclick = () => setTheme("dark");
element("copy").onclick = async () => {
  await navigator.clipboard.writeText(element("view").textContent ?? "");
  element("copy").textContent = "Copied";
  setTimeout(() => (element("copy").textContent = "Copy"), 1200);
};
window.onresize = () => fitted && fit();

setTheme(matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
followSaves();
