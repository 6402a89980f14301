/** @file The markdown-it plug-in, for a compiler that its caller loads. */

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import {
  checkOptions,
  describe,
  dropReferenceTags,
  isScene,
  Page,
  warn,
  withoutReferences,
} from "./page.js";
import { forVue, vitePressPage } from "./vitepress.js";

/** @import {SyncCompiler} from "../core/sync.js" */

/**
 * @typedef {object} OwnOptions
 * @property {(env: any) => {path?: string, root?: string} | undefined} [page] Gives the file of the
 *   page that is being rendered, and perhaps a root for it alone. By default the file is `env.path`.
 * @property {"throw" | "show"} [errors] With `show`, a broken block's errors take its figure's place.
 */

/** @typedef {import("./page.js").PluginOptions & OwnOptions} MarkdownItOptions */

/**
 * @param {any} md A markdown-it parser.
 * @param {MarkdownItOptions} options
 * @param {() => SyncCompiler} compiler
 */
export function drawFences(md, options, compiler) {
  checkOptions(options, ["page", "errors"]);
  /** @type {WeakMap<object, Page>} By each rendering's list of tokens. */
  const pages = new WeakMap();
  const asCode = md.renderer.rules.fence;

  md.core.ruler.push("scenec_references", (/** @type {any} */ state) =>
    dropReferences(state.tokens),
  );
  md.renderer.rules.fence = (/** @type {any[]} */ ...args) => {
    const [tokens, index, , env] = args;
    const token = tokens[index];
    if (!isScene(token.info, compiler)) return asCode(...args);
    const vitePress = vitePressPage(env);
    if (!pages.has(tokens)) {
      const { path = vitePress?.path ?? env?.path, root = options.root } =
        options.page?.(env) ?? {};
      const site = vitePress?.site ?? { folder: resolve() };
      pages.set(tokens, new Page(compiler, path, site, { ...options, root }));
    }
    const drawn = /** @type {Page} */ (pages.get(tokens)).draw(fenceOf(token));
    // VitePress watches these, and its server fails at one that is not there.
    if (env) {
      env.includes ??= [];
      env.includes.push(...drawn.files.filter(existsSync));
    }
    warn(drawn.warnings);
    if (drawn.errors.length && options.errors !== "show") throw new Error(describe(drawn.errors));
    const html =
      drawn.html ??
      `<pre class="scene-error"><code>${md.utils.escapeHtml(describe(drawn.errors))}</code></pre>`;
    return `${vitePress?.isTemplate ? forVue(html, md.utils.escapeHtml) : html}\n`;
  };
}

/**
 * Hosts remove front matter and expand includes first, so the line is only a guess.
 * @param {any} token
 * @returns {import("./page.js").Fence}
 */
function fenceOf({ info, content, markup, map }) {
  const lines = content.split("\n").length - (/(^|\n)$/.test(content) ? 1 : 0);
  const [first, end] = map ?? [0, lines + 2];
  return { info, text: content, fence: markup, line: first + 1, closed: end - first > lines + 1 };
}

/** @param {any[]} tokens */
function dropReferences(tokens) {
  tokens.forEach((token, at) => {
    if (token.type === "html_block") token.content = withoutReferences(token.content);
    if (!token.children?.length) return;
    dropReferenceTags(token.children, (/** @type {any} */ child) =>
      child.type === "html_inline" ? child.content : undefined,
    );
    if (!token.children.length && tokens[at - 1]?.type === "paragraph_open") {
      tokens[at - 1].hidden = tokens[at + 1].hidden = true;
    }
  });
}
