// Where the picture lies on the stage, and how large it is.

/** @typedef {{ x: number, y: number }} Point In pixels. */

const [LEAST_ZOOM, MOST_ZOOM] = [0.05, 32];
/** A small figure blown up further would misrepresent the weight of its lines and text. */
const MOST_FITTED_ZOOM = 1.5;
/** How much of the stage a fitted picture may fill. */
const FITTED_SHARE = 0.92;
const CENTRE = { x: 0, y: 0 };

export class Viewport {
  zoom = 1;
  /** Whether the picture follows the stage, as it does until the user zooms or pans. */
  fitted = true;
  #pan = CENTRE;
  #size = { width: 1, height: 1 };
  #held = false;
  #stage = { width: 0, height: 0 };
  #picture;
  #onChange;

  /**
   * @param {HTMLElement} stage
   * @param {HTMLElement} picture
   * @param {() => void} onChange
   */
  constructor(stage, picture, onChange) {
    this.#picture = picture;
    this.#onChange = onChange;
    // Measured only here, since asking for each picture would lay the page out twice a frame.
    new ResizeObserver(([{ contentRect }]) => {
      this.#stage = contentRect;
      this.#place();
    }).observe(stage);
  }

  /** @param {{ width: number, height: number }} size The picture's own. */
  resize(size) {
    this.#size = size;
    this.#place();
  }

  /**
   * While it is held, a fitted picture shrinks if it must but never grows, or it would pulse as
   * its outline changes in a drag.
   * @param {boolean} held
   */
  hold(held) {
    this.#held = held;
    this.#place();
  }

  fit() {
    this.fitted = true;
    this.#pan = CENTRE;
    this.#place();
  }

  switchBetweenFittedAndActualSize() {
    if (this.fitted) this.zoomBy(1 / this.zoom);
    else this.fit();
  }

  /** @param {Point} by */
  panBy(by) {
    this.fitted = false;
    this.#pan = { x: this.#pan.x + by.x, y: this.#pan.y + by.y };
    this.#place();
  }

  /**
   * @param {number} factor
   * @param {Point} still What stays put, from the stage's centre.
   */
  zoomBy(factor, still = CENTRE) {
    // A huge canvas is fitted at less than the least zoom, and must not jump up from there.
    const least = Math.min(LEAST_ZOOM, this.zoom);
    const zoom = Math.min(Math.max(this.zoom * factor, least), MOST_ZOOM);
    const growth = zoom / this.zoom - 1;
    this.zoom = zoom;
    this.panBy({ x: (this.#pan.x - still.x) * growth, y: (this.#pan.y - still.y) * growth });
  }

  #place() {
    const { width, height } = this.#size;
    const room = Math.min(this.#stage.width / width, this.#stage.height / height);
    if (this.fitted && room > 0) {
      this.zoom = Math.min(FITTED_SHARE * room, this.#held ? this.zoom : MOST_FITTED_ZOOM);
    }
    const { style } = this.#picture;
    style.width = `${width * this.zoom}px`;
    style.height = `${height * this.zoom}px`;
    style.translate = `calc(${this.#pan.x}px - 50%) calc(${this.#pan.y}px - 50%)`;
    this.#onChange();
  }
}
