// What the mouse, fingers, wheel and keys do to the figure.

/** @import { Point, Viewport } from "./viewport.js" */

/**
 * @typedef {object} Figure
 * @property {Viewport} [viewport] One in a page of text has none, and leaves the wheel, pinches and
 *   upright swipes to that page.
 * @property {(held: boolean) => void} hold
 * @property {(right: number, down: number) => void} turnBy In degrees.
 * @property {() => void} reset
 */

export const ZOOM_STEP = 1.25;
export const DEGREES_PER_PIXEL = 0.4;
const DEGREES_PER_KEY = 5;
const PIXELS_PER_KEY = 40;
/** How far a finger goes before it turns anything, since those of a pinch never land together. */
const TOUCH_SLOP_PIXELS = 10;
/** What a wheel reports for one notch, and a touchpad for as much of a pinch. */
const [WHEEL_PER_STEP, TOUCHPAD_PINCH_PER_STEP] = [120, 25];
const [MIDDLE_BUTTON_HELD, RIGHT_BUTTON] = [4, 2];

/** @type {Record<string, Point | undefined>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** In the window, since the stage itself shifts when the view line wraps in mid-drag. */
const pointOf = (/** @type {MouseEvent} */ event) => ({ x: event.clientX, y: event.clientY });

/** @param {HTMLElement} stage @param {Point} point */
function fromCentre(stage, point) {
  const { left, top, width, height } = stage.getBoundingClientRect();
  return { x: point.x - left - width / 2, y: point.y - top - height / 2 };
}

/** @param {Point} from @param {Point} to */
const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

/** @param {HTMLElement} stage @param {Figure} figure */
export function followPointers(stage, figure) {
  const { viewport } = figure;
  /** @type {Map<number, Point>} Where each pointer that is down last had its effect. */
  const pointers = new Map();
  /** @type {"undecided" | "drag" | "pinch" | "scroll"} It lasts until the last finger lifts. */
  let gesture = "undecided";

  stage.onpointerdown = (event) => {
    if (event.button === RIGHT_BUTTON || pointers.size === 2) return;
    stage.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    if (pointers.size === 2) gesture = viewport ? "pinch" : "scroll";
    else gesture = event.pointerType === "touch" ? "undecided" : "drag";
    figure.hold(true);
  };

  stage.onpointerup =
    stage.onpointercancel =
    stage.onlostpointercapture =
      (event) => {
        if (pointers.delete(event.pointerId)) figure.hold(pointers.size > 0);
      };

  stage.onpointermove = (event) => {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    if (!from || distance(from, to) === 0) return;
    const [x, y] = [to.x - from.x, to.y - from.y];
    if (gesture === "undecided") {
      if (distance(from, to) < TOUCH_SLOP_PIXELS) return;
      gesture = viewport || Math.abs(x) > Math.abs(y) ? "drag" : "scroll";
    }
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((pointer) => pointer !== to);
    const pans = gesture === "pinch" || event.shiftKey || event.buttons === MIDDLE_BUTTON_HELD;
    if (viewport && other) {
      // What lay midway between the fingers stays midway between them.
      const middle = fromCentre(stage, { x: (from.x + other.x) / 2, y: (from.y + other.y) / 2 });
      viewport.zoomBy(
        Math.max(distance(other, to), 1) / Math.max(distance(other, from), 1),
        middle,
      );
      viewport.panBy({ x: x / 2, y: y / 2 });
    } else if (viewport && pans) {
      viewport.panBy({ x, y });
    } else if (gesture === "drag") {
      figure.turnBy(x * DEGREES_PER_PIXEL, y * DEGREES_PER_PIXEL);
    }
  };

  if (!viewport) return;
  stage.onwheel = (event) => {
    event.preventDefault();
    // A pinch on a touchpad arrives as small steps with Ctrl held.
    const steps = -event.deltaY / (event.ctrlKey ? TOUCHPAD_PINCH_PER_STEP : WHEEL_PER_STEP);
    viewport.zoomBy(
      ZOOM_STEP ** Math.min(Math.max(steps, -1), 1),
      fromCentre(stage, pointOf(event)),
    );
  };
}

/** @param {HTMLElement} within Keys count while the focus is in here. @param {Figure} figure */
export function followKeys(within, figure) {
  const { viewport } = figure;
  /** @type {Record<string, (() => void) | undefined>} */
  const commands = {
    Escape: () => figure.reset(),
    Home: () => figure.reset(),
    ...(viewport && {
      "+": () => viewport.zoomBy(ZOOM_STEP),
      "=": () => viewport.zoomBy(ZOOM_STEP),
      "-": () => viewport.zoomBy(1 / ZOOM_STEP),
      0: () => viewport.switchBetweenFittedAndActualSize(),
    }),
  };
  let isHeld = false;
  const hold = (/** @type {boolean} */ held) => {
    if (held !== isHeld) figure.hold(held);
    isHeld = held;
  };
  within.onkeydown = (event) => {
    const [command, arrow] = [commands[event.key], ARROWS[event.key]];
    // In a message, the keys scroll.
    const inMessage = event.target instanceof HTMLPreElement && event.key !== "Escape";
    if (event.ctrlKey || event.metaKey || event.altKey || inMessage) return;
    if (command) command();
    else if (!arrow) return;
    else if (viewport && event.shiftKey) {
      viewport.panBy({ x: arrow.x * PIXELS_PER_KEY, y: arrow.y * PIXELS_PER_KEY });
    } else {
      hold(event.repeat);
      figure.turnBy(arrow.x * DEGREES_PER_KEY, arrow.y * DEGREES_PER_KEY);
    }
    event.preventDefault();
    // Books and slides turn their pages with the same keys.
    event.stopPropagation();
  };
  within.onkeyup = () => hold(false);
  within.addEventListener("focusout", () => hold(false));
}
