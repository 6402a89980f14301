/** @file The plug-in for markdown-it, and so for VitePress. */

import { syncCompiler } from "./node.js";
import { drawFences } from "./plugins/fences.js";

/**
 * Draws each fenced `scene` block.
 * @param {any} md A markdown-it parser.
 * @param {import("./plugins/fences.js").MarkdownItOptions} [options]
 * @returns {void}
 */
export default function markdownItScenec(md, options = {}) {
  drawFences(md, options, syncCompiler);
}
