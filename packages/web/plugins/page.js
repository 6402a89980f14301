/** @file Draws the scene blocks of one page, for any Markdown processor. */

import { isAbsolute, relative, resolve, sep } from "node:path";
import { folder } from "../core/folder.js";

/** @import {SyncCompiler} from "../core/sync.js" */

/**
 * @typedef {object} PluginOptions
 * @property {string} [root] The folder that scenes may read, from the site's folder.
 * @property {string | false} [module] Where the site serves scenec's `turn` folder: its name within
 *   Docusaurus's `static` or VitePress's `public`, or else its address. `false` keeps all still.
 * @property {boolean} [denyWarnings] Makes errors of warnings.
 */

/**
 * @typedef {object} Site
 * @property {string} folder Holds the site's configuration.
 * @property {string} [published] The folder whose files the site publishes as they are.
 * @property {string} [base] The address of the site's top.
 */

/**
 * @typedef {object} Fence
 * @property {string} info What follows the opening fence on its line.
 * @property {string} text
 * @property {boolean} closed
 * @property {number} line Of the opening fence, counted from 1.
 * @property {number} [indent] How many characters precede that fence.
 * @property {string} [fence] The fence itself, if the block must be sought in the page's file.
 */

/**
 * @typedef {object} Drawn
 * @property {string | undefined} html Nothing if the block has errors.
 * @property {string | undefined} name The figure's id.
 * @property {{rendered: string, file?: string, line?: number, column?: number}[]} errors
 * @property {string[]} warnings
 * @property {string[]} files All that the figure depends on, found or not.
 */

/** How the line starts and ends that `scenec markdown` keeps under a block. */
export const REFERENCE = { marker: "data-scenec", start: '<span data-scenec="">', end: "</span>" };

const OPTIONS = ["root", "module", "denyWarnings"];

export class Page {
  /** The page's name in errors. */
  name;
  #compiler;
  #denyWarnings;
  #fields;
  /** @type {{texts: unknown, read: string[]} | undefined} */
  #survey;

  /**
   * @param {() => SyncCompiler} compiler
   * @param {string | undefined} path
   * @param {Site} site
   * @param {PluginOptions} options
   */
  constructor(compiler, path, site, { root = ".", module, denyWarnings }) {
    this.name = short(path ?? resolve(site.folder, root, "<markdown>"));
    this.#compiler = compiler;
    this.#denyWarnings = denyWarnings;
    const example = site.published ? '`module: "turn"`' : '`module: "/turn"`';
    this.#fields = {
      page: this.name,
      root: short(resolve(site.folder, root)),
      published: site.published && short(site.published),
      base: site.base,
      ...(module === false ? {} : { module, example: `${example} in the plug-in's options` }),
    };
  }

  /**
   * @param {Fence} fence
   * @returns {Drawn}
   */
  draw(fence) {
    const compiler = this.#compiler();
    const fields = { ...this.#fields, seek: fence.fence !== undefined };
    this.#survey ??= /** @type {any} */ (compiler.call("page", { ...fields, files: anyFile }));
    const { texts, read: surveyed = [] } = this.#survey ?? {};
    const files = folder(fields.root, ".");
    const reply = compiler.call("block", { ...fields, ...fence, texts, files });
    /** @type {string[]} */
    const told = reply.told ?? [];
    const denied = this.#denyWarnings ? told.map((it) => ({ rendered: `error: ${it}` })) : [];
    const errors = [.../** @type {Drawn["errors"]} */ (reply.errors), ...denied];
    return {
      html: errors.length ? undefined : reply.html,
      name: reply.name ?? undefined,
      errors,
      warnings: this.#denyWarnings ? [] : told,
      files: [...surveyed, ...reply.read]
        .filter((path) => path !== this.name)
        .map((path) => resolve(path)),
    };
  }
}

/**
 * Whether a fence with this opening line holds a scene.
 * @param {string} info
 * @param {() => SyncCompiler} compiler
 * @returns {boolean}
 */
export function isScene(info, compiler) {
  // The first test spares a site with no scenes the loading of the module.
  return /scene/i.test(info) && compiler().call("is-scene", { info }).scene;
}

/** @param {Drawn["errors"]} errors */
export function describe(errors) {
  return errors.map((error) => error.rendered).join("\n\n");
}

/** @param {string[]} warnings */
export function warn(warnings) {
  for (const warning of warnings) console.warn(`warning: ${warning}\n`);
}

/**
 * Refuses a misspelt option, which would otherwise do nothing.
 * @param {object} options
 * @param {string[]} more The plug-in's own options.
 */
export function checkOptions(options, more) {
  const known = [...OPTIONS, ...more];
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown) {
    throw new Error(`scenec has no option \`${unknown}\`; the options are ${known.join(", ")}`);
  }
}

/**
 * Removes what `scenec markdown` left among these siblings, or the figures would show twice.
 * @template Node
 * @param {Node[]} nodes
 * @param {(node: Node) => string | undefined} htmlOf Gives the text of a node that is raw HTML.
 */
export function dropReferenceTags(nodes, htmlOf) {
  for (;;) {
    const start = nodes.findIndex((node) => htmlOf(node) === REFERENCE.start);
    const end = nodes.findIndex((node, at) => at > start && htmlOf(node) === REFERENCE.end);
    if (start < 0 || end < 0) return;
    nodes.splice(start, end - start + 1);
  }
}

/** @param {string} html */
export function withoutReferences(html) {
  return html.replace(new RegExp(`${REFERENCE.start}.*?${REFERENCE.end}`, "g"), "");
}

/** @type {import("../core/types.js").SyncReader} */
function anyFile(path, limit) {
  return folder(resolve(path), ".")(path, limit);
}

/**
 * The path as an author at the working directory would type it, with the module's slashes.
 * @param {string} path
 */
function short(path) {
  const fromHere = relative(".", path);
  const isOutside = isAbsolute(fromHere) || fromHere.split(sep)[0] === "..";
  return (isOutside ? resolve(path) : fromHere || ".").replaceAll(sep, "/");
}
