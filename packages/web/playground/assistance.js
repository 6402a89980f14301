// Highlighting, completion and hover for CodeMirror, all asked of the module.

import { autocompletion, pickedCompletion } from "@codemirror/autocomplete";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, hoverTooltip, ViewPlugin } from "@codemirror/view";
import { ask, withFiles } from "./language.js";
import { make } from "./parts.js";

/** @import { Completion, CompletionContext } from "@codemirror/autocomplete" */
/** @import { StateEffectType } from "@codemirror/state" */
/** @import { DecorationSet, ViewUpdate } from "@codemirror/view" */
/** @import { Files } from "./link.js" */

/**
 * @typedef {object} Item
 * @property {string} label
 * @property {string} insert
 * @property {string} [detail]
 * @property {string} [documentation]
 * @property {number[] | null} [color] Red, green, blue and opacity, up to 255.
 */

/**
 * Unasked, completion waits for a word, an option's value or a string to begin. Enter after a
 * space or a number is then always a new line.
 */
const UNFINISHED = /(?<![\p{L}\d_])[\p{L}_][\p{L}\d_]*[.=]?$|"$/u;
const LONGEST_WORD = 100;

/** @type {StateEffectType<DecorationSet>} */
const setColours = StateEffect.define();

/** Until new colours come, the old ones move with the text, so typing never flickers. */
const colours = StateField.define({
  create: () => Decoration.none,
  update: (old, { effects, changes }) =>
    effects.find((effect) => effect.is(setColours))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

class Highlighter {
  #view;
  #isAsking = false;

  /** @param {EditorView} view */
  constructor(view) {
    this.#view = view;
    this.#colour();
  }

  /** @param {ViewUpdate} update */
  update({ docChanged }) {
    if (docChanged && !this.#isAsking) this.#colour();
  }

  async #colour() {
    const { doc } = this.#view.state;
    this.#isAsking = true;
    const reply = await ask("highlight", { source: doc.toString() });
    this.#isAsking = false;
    if (doc !== this.#view.state.doc) return void this.#colour();
    /** @type {[number, number, string][]} */
    const spans = reply?.spans ?? [];
    const marks = spans.map(([from, to, name]) => {
      const attributes = { style: `color: light-dark(${reply?.colors[name]})` };
      return Decoration.mark({ class: `scene-${name}`, attributes }).range(from, to);
    });
    this.#view.dispatch({ effects: setColours.of(Decoration.set(marks)) });
  }
}

/** @param {CompletionContext} context @param {Files} files */
async function complete(context, files) {
  const before = context.state.sliceDoc(Math.max(context.pos - LONGEST_WORD, 0), context.pos);
  if (!context.explicit && !UNFINISHED.test(before)) return null;
  const source = context.state.doc.toString();
  const reply = await ask("complete", { source, at: context.pos, ...withFiles(files) });
  if (!reply?.ok) return null;
  const fits = (/** @type {string} */ name) =>
    reply.extensions.includes(name.toLowerCase().split(".").at(-1));
  /** @type {Item[]} */
  const items = [...files.keys()].filter(fits).map((name) => ({ label: name, insert: name }));
  items.push(...reply.items);
  // A finished word needs no list, which would take the Enter that follows it.
  const typed = source.slice(reply.from, context.pos).toLowerCase();
  if (!context.explicit && items.some((it) => it.label.toLowerCase() === typed)) return null;
  const rest = source.slice(context.pos, reply.to);
  return { from: reply.from, options: items.map((item, rank) => option(item, rank, rest.length)) };
}

/**
 * @param {Item} item
 * @param {number} rank
 * @param {number} rest How much of the word lies after the cursor.
 * @returns {Completion & Pick<Item, "color">}
 */
function option({ label, detail, documentation, insert, color }, rank, rest) {
  return {
    label,
    color,
    // The detail begins with the word itself, if it says how that is used.
    detail: detail?.startsWith(label) ? detail.slice(label.length).trim() : undefined,
    info: documentation && !color ? () => prose(documentation) : undefined,
    sortText: String(rank).padStart(6, "0"),
    apply(view, completion, from, to) {
      view.dispatch({
        changes: { from, to: to + rest, insert },
        selection: { anchor: from + insert.length - Number(insert.endsWith("()")) },
        annotations: pickedCompletion.of(completion),
        userEvent: "input.complete",
        scrollIntoView: true,
      });
    },
  };
}

/** @param {Completion & Pick<Item, "color">} completion */
function swatch({ color }) {
  if (!color) return null;
  const box = make("span", { className: "swatch" });
  box.style.background = `rgb(${color.slice(0, 3).join(" ")} / ${color[3] / 255})`;
  return box;
}

/** @param {EditorView} view @param {number} at @param {Files} files */
async function hover(view, at, files) {
  const reply = await ask("hover", { source: view.state.doc.toString(), at, ...withFiles(files) });
  if (!reply?.markdown) return null;
  return { pos: reply.from, end: reply.to, create: () => ({ dom: prose(reply.markdown) }) };
}

/**
 * The little Markdown that the module writes. It can quote the scene, so no part becomes markup.
 * @param {string} markdown
 */
function prose(markdown) {
  const blocks = markdown.split(/^```.*\n?/m).flatMap((part, index) => {
    if (index % 2) return [make("pre", {}, part.trimEnd())];
    const paragraphs = part.split("\n\n").filter((text) => text.trim());
    return paragraphs.map((text) => make("p", {}, ...withCode(text.trim())));
  });
  return make("div", { className: "prose" }, ...blocks);
}

/** Sets what stands between backticks as code. @param {string} text */
export const withCode = (text) =>
  text.split("`").map((part, index) => (index % 2 ? make("code", {}, part) : part));

/** @param {() => Files} files */
export const assistance = (files) => [
  colours,
  ViewPlugin.fromClass(Highlighter),
  autocompletion({
    override: [(context) => complete(context, files())],
    icons: false,
    addToOptions: [{ render: swatch, position: 0 }],
    activateOnCompletion: ({ label }) => label.endsWith("="),
  }),
  hoverTooltip((view, at) => hover(view, at, files())),
];
