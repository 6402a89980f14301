// Keeps a picture up with a turn. It knows nothing of where pictures come from or how they are
// shown, so the preview, the playground and a figure in a document all use it.

/** @typedef {{ right: number, down: number }} Turn Degrees away from the scene's own view. */
/** @typedef {Turn & { draft: boolean }} Request A draft may be coarser, to come sooner. */
/**
 * @typedef {object} Picture
 * @property {string} svg
 * @property {string} view The statement that gives this picture.
 * @property {boolean} turns Whether a drag would change it.
 * @property {string | null} title
 * @property {number} width
 * @property {number} height
 * @property {string[]} warnings
 */
/**
 * @typedef {(Picture | { error?: string }) & { overshoot?: Turn }} Answer
 * A picture, or why the scene cannot be seen from there, or nothing while no scene has compiled.
 * The overshoot is the part of the turn that went on past where the view stops.
 */
/**
 * @typedef {object} Host
 * @property {(request: Request) => Promise<Answer>} draw Draws the last good scene.
 * @property {(picture: Picture) => Promise<void> | void} show
 * @property {() => void} changed Called when anything public of the viewer's may have changed.
 */

/** A picture that takes longer misses frames, so a drag asks for drafts of it. */
const FRAME_MS = 16;

export class Viewer {
  /** @type {Picture | null} The one on show. */
  picture = null;
  /** Why that is not the one last asked for. */
  error = "";
  /** Whether a picture is still to come. */
  busy = false;
  /** Whether a finger or a key is down, so that more turns are likely. */
  held = false;
  /** @type {Turn} */
  turn = { right: 0, down: 0 };
  #host;
  #outdated = false;
  #isSlow = false;
  #endsInDraft = false;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  get isTurned() {
    return this.turn.right !== 0 || this.turn.down !== 0;
  }

  /** @param {number} right @param {number} down */
  turnBy(right, down) {
    this.turn.right += right;
    this.turn.down += down;
    this.redraw();
  }

  /** Goes back to the scene's own view. */
  reset() {
    this.turn = { right: 0, down: 0 };
    this.redraw();
  }

  /** @param {boolean} held */
  hold(held) {
    this.held = held;
    if (!held && this.#endsInDraft) this.redraw();
    else this.#host.changed();
  }

  /** Keeps one request in flight, always for the newest turn, so a slow scene builds no queue. */
  async redraw() {
    this.#outdated = true;
    if (this.busy) return;
    this.busy = true;
    this.#host.changed();
    while (this.#outdated) {
      let showing;
      while (this.#outdated) {
        // The next picture is drawn while the last is put on show.
        const [answer] = await Promise.all([this.#draw(), showing]);
        showing = this.#show(answer);
      }
      await showing;
    }
    this.busy = false;
    this.#host.changed();
  }

  async #draw() {
    const [turn, start] = [this.turn, performance.now()];
    const request = { ...turn, draft: this.held && this.#isSlow };
    this.#outdated = false;
    this.#endsInDraft = request.draft;
    const answer = await this.#host.draw(request).catch(failure);
    if (!request.draft) this.#isSlow = performance.now() - start > FRAME_MS;
    // Taken off, so that dragging back answers at once.
    turn.right -= answer.overshoot?.right ?? 0;
    turn.down -= answer.overshoot?.down ?? 0;
    return answer;
  }

  /** @param {Answer} answer */
  async #show(answer) {
    try {
      if ("svg" in answer) {
        await this.#host.show(answer);
        [this.picture, this.error] = [answer, ""];
      } else this.error = answer.error ?? "";
    } catch (error) {
      this.error = failure(error).error;
    }
    this.#host.changed();
  }
}

/** @param {unknown} cause @returns {{ error: string, overshoot?: Turn }} */
function failure(cause) {
  return { error: `The picture did not arrive\n${cause instanceof Error ? cause.message : ""}` };
}
