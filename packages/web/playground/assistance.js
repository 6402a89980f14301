// Highlighting, completion and hover for CodeMirror, all asked of the module.

import { autocompletion } from "@codemirror/autocomplete";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, hoverTooltip, ViewPlugin } from "@codemirror/view";
import { ask, withFiles } from "./language.js";
import { make } from "./parts.js";

/** @import { Completion, CompletionContext } from "@codemirror/autocomplete" */
/** @import { StateEffectType } from "@codemirror/state" */
/** @import { DecorationSet, ViewUpdate } from "@codemirror/view" */
/** @import { Files } from "./link.js" */

/** @typedef {{ label: string, detail: string, documentation: string, insert: string }} Item */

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
    /** @type {[number, number, string][]} */
    const spans = (await ask("highlight", { source: doc.toString() }))?.spans ?? [];
    this.#isAsking = false;
    if (doc !== this.#view.state.doc) return void this.#colour();
    const marks = spans.map(([from, to, name]) =>
      Decoration.mark({ class: `scene-${name}` }).range(from, to),
    );
    this.#view.dispatch({ effects: setColours.of(Decoration.set(marks)) });
  }
}

/** @param {CompletionContext} context @param {Files} files */
async function complete(context, files) {
  // Unasked, it waits for a word to begin, so that Enter after a space or a number is a new line.
  if (!context.explicit && !context.matchBefore(/(?<![\p{L}\d_])[\p{L}_][\p{L}\d_]*[.=]?/u)) {
    return null;
  }
  const source = context.state.doc.toString();
  const reply = await ask("complete", { source, at: context.pos, ...withFiles(files) });
  if (!reply?.ok) return null;
  /** @type {(Item & { color: string | null })[]} */
  const items = reply.items;
  // A finished word needs no list, which would take the Enter that follows it.
  const typed = source.slice(reply.from, context.pos);
  if (!context.explicit && items.some((item) => item.insert === typed)) return null;
  const options = items.map(({ label, detail, documentation, insert, color }, rank) => ({
    label,
    detail,
    color,
    apply: insert,
    sortText: String(rank).padStart(6, "0"),
    info: documentation ? () => prose(documentation) : undefined,
  }));
  return { from: reply.from, options };
}

/** @param {Completion & { color?: string | null }} completion */
function swatch({ color }) {
  if (!color) return null;
  const box = make("span", { className: "swatch" });
  box.style.background = color;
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
    return paragraphs.map((text) => make("p", {}, ...withCode(text)));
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
    activateOnCompletion: ({ apply }) => String(apply).endsWith("="),
  }),
  hoverTooltip((view, at) => hover(view, at, files())),
];
