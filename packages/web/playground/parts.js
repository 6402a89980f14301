// Small things that the playground's panels are made of.

import { element } from "../viewer/dom.js";

/** Long enough to read a sentence. */
const NOTICE_MS = 5000;

/**
 * An element. A string among its children is always text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElement}
 */
export function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let fading;

/** Says that something went well, for a moment. @param {string} text */
export function tell(text) {
  showNotice(text, "news");
  fading = setTimeout(dismissNotice, NOTICE_MS);
}

/** Says that something did not, until it is dismissed. @param {string} text */
export function warn(text) {
  showNotice(text, "warning");
}

export function dismissNotice() {
  element("notice").replaceChildren();
}

/** @param {string} text @param {string} className */
function showNotice(text, className) {
  clearTimeout(fading);
  const close = make("button", { ariaLabel: "Dismiss", onclick: dismissNotice }, "×");
  element("notice").replaceChildren(make("p", { className }, make("span", {}, text), close));
}

/** A file of the playground's own. @param {string} path */
export async function fetchOwn(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} gave ${response.status}`);
  return response;
}
