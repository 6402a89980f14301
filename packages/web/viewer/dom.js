// The little that every page here needs of the DOM.

/** @param {string} id @param {Document | ShadowRoot} within */
export const element = (id, within = document) =>
  /** @type {HTMLElement} */ (within.getElementById(id));

/**
 * Leaves the same text alone, so that it stays selected and is not read out again.
 * @param {HTMLElement} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Shows the messages in a box that is hidden while there are none.
 * @param {HTMLElement} box
 * @param {(string | null)[]} messages
 */
export function setMessages(box, messages) {
  setText(box, messages.filter(Boolean).join("\n\n"));
  box.hidden = !box.textContent;
}

/**
 * Copies a text that may not be ready yet. Call it within a click, since a browser may refuse the
 * clipboard later.
 * @param {Promise<string>} text
 * @returns {Promise<boolean>} Whether the browser allowed it.
 */
export async function copy(text) {
  try {
    const blob = text.then((text) => new Blob([text], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** @param {unknown} thrown */
export const messageOf = (thrown) => (thrown instanceof Error ? thrown.message : String(thrown));
