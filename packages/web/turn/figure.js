// A figure in a page of text. The still keeps its place and gives the size; other pictures are laid
// over it, so the page never moves and prints as it was built.

import { element, messageOf, setText } from "../viewer/dom.js";
import { followKeys, followPointers } from "../viewer/gestures.js";
import { Viewer } from "../viewer/viewer.js";
import { MARKUP, SLIDER, sheet } from "./look.js";
import { LiveScene } from "./scene.js";

/** @import { Answer, Picture, Request, Turn } from "../viewer/viewer.js" */
/** @import { Settings, Slider } from "./scene.js" */

/** @type {Record<string, string | undefined>} How a reader expects a slider's unit to be written. */
const SIGNS = { "": "", deg: "°", "*pi": "π" };

export class Figure {
  #root;
  #scene;
  #viewer = new Viewer({
    draw: (request) => this.#draw(request),
    show: (picture) => this.#show(picture),
    changed: () => this.#showState(),
  });
  /** @type {Record<string, string>} */
  #moved = {};
  /** @type {(() => void)[]} */
  #restorers;
  /** Why the module could not be used. It is tried again at the next gesture, and not before. */
  #trouble = "";

  /** @param {ShadowRoot} root @param {Settings} settings */
  constructor(root, settings) {
    this.#root = root;
    this.#scene = new LiveScene(settings);
    root.adoptedStyleSheets = [sheet];
    root.innerHTML = MARKUP;
    this.#restorers = settings.sliders.map((slider) => this.#addSlider(slider));
    this.#part("reset").onclick = () => this.reset();

    const handle = this.#part("handle");
    handle.hidden = this.#part("badge").hidden = !settings.turn;
    handle.ariaLabel = `Turn the figure: ${settings.alt}`;
    followPointers(handle, this);
    followKeys(handle, this);
  }

  /** @param {number} right @param {number} down */
  turnBy(right, down) {
    this.#viewer.turnBy(right, down);
  }

  /** @param {boolean} held */
  hold(held) {
    this.#viewer.hold(held);
  }

  reset() {
    this.#moved = {};
    for (const restore of this.#restorers) restore();
    this.#viewer.reset();
  }

  get #isMoved() {
    return this.#viewer.isTurned || Object.keys(this.#moved).length > 0;
  }

  /** @param {string} id */
  #part(id) {
    return element(id, this.#root);
  }

  /** @returns {[number, number]} */
  #stillSize() {
    const still = /** @type {SVGSVGElement} */ (this.#root.host.querySelector("svg"));
    const { width, height } = still.viewBox.baseVal;
    return [Math.round(width), Math.round(height)];
  }

  /**
   * @param {Slider} slider
   * @returns {() => void} Puts it back as the author had it.
   */
  #addSlider({ name, min, max, step, value, unit }) {
    const sliders = this.#part("sliders");
    sliders.insertAdjacentHTML("beforeend", SLIDER);
    const [label, input, output] = /** @type {[HTMLElement, HTMLInputElement, HTMLElement]} */ ([
      ...(sliders.lastElementChild?.children ?? []),
    ]);
    const showValue = (/** @type {number} */ value) => {
      const text = `${Number(value.toPrecision(6))}${SIGNS[unit] ?? ` ${unit}`}`;
      output.textContent = input.ariaValueText = text;
    };
    label.textContent = input.ariaLabel = name;
    Object.assign(input, { min, max, step });
    input.oninput = () => {
      this.#moved = { ...this.#moved, [name]: `${input.value}${unit}` };
      showValue(input.valueAsNumber);
      this.#viewer.redraw();
    };
    input.onpointerdown = () => this.hold(true);
    input.onpointerup = input.onpointercancel = input.onblur = () => this.hold(false);
    input.onkeydown = (event) => {
      if (event.key === "Escape") this.reset();
      // Books and slides turn their pages with the keys that move a slider.
      if (/^(Arrow|Page|Home|End|Escape)/.test(event.key)) event.stopPropagation();
    };
    const restore = () => {
      input.valueAsNumber = value;
      showValue(value);
    };
    restore();
    return restore;
  }

  /** @param {Request} request @returns {Promise<Answer>} */
  async #draw(request) {
    if (!this.#isMoved) {
      this.#part("turned").replaceChildren();
      return {};
    }
    try {
      if (!this.#trouble) return await this.#scene.draw(request, this.#moved, this.#stillSize());
    } catch (error) {
      this.#trouble = `This figure cannot move: ${messageOf(error)}`;
    }
    return { error: this.#trouble };
  }

  /** @param {Picture} picture */
  #show({ svg, width }) {
    const turned = this.#part("turned");
    turned.innerHTML = svg;
    // A scene that states its scale changes size as it turns, and shrinks only if it must.
    const share = Math.min(width / this.#stillSize()[0], 1);
    turned.style.setProperty("--share", `${100 * share}%`);
  }

  #showState() {
    const { busy, held, error, turn } = this.#viewer;
    const [reset, frame] = [this.#part("reset"), this.#part("frame")];
    if (!this.#isMoved && this.#root.activeElement === reset) {
      /** @type {HTMLElement | null} */
      const first = this.#root.querySelector("#handle:not([hidden]), input");
      first?.focus();
    }
    reset.hidden = !this.#isMoved;
    frame.ariaBusy = String(busy);
    // The rest of a compiler's message quotes a source that the reader may not have.
    setText(this.#part("message"), error.split("\n")[0].replace(/^error: /, "Not drawn: "));
    if (busy || held) return;
    this.#trouble = "";
    if (this.#viewer.picture && !error) setText(this.#part("spoken"), inWords(turn));
  }
}

/** @param {Turn} turn */
function inWords({ right, down }) {
  const part = (/** @type {number} */ degrees, /** @type {string[]} */ [back, forth]) =>
    degrees ? [`${Math.abs(degrees)}° ${degrees < 0 ? back : forth}`] : [];
  const parts = [
    ...part(Math.round(right) % 360, ["left", "right"]),
    ...part(Math.round(down), ["up", "down"]),
  ];
  return parts.length ? `Turned ${parts.join(" and ")}` : "The original view";
}
