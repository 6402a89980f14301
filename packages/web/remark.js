/** @file The plug-in for remark, and so for MDX and Docusaurus. */

import { resolve } from "node:path";
import { syncCompiler } from "./node.js";
import { importedFigure, rawFigure } from "./plugins/mdx.js";
import {
  checkOptions,
  describe,
  dropReferenceTags,
  isScene,
  Page,
  REFERENCE,
  warn,
  withoutReferences,
} from "./plugins/page.js";

/**
 * @typedef {object} OwnOptions
 * @property {boolean} [jsx] Whether a figure is a JSX element and not raw HTML; by default, in MDX.
 */

/** @typedef {import("./plugins/page.js").PluginOptions & OwnOptions} RemarkOptions */

/**
 * Draws each fenced `scene` block. `file.data.sceneFiles` lists the files that they depend on.
 * @this {any}
 * @param {RemarkOptions | null} [given]
 * @returns {(tree: any, file: any) => void}
 */
export default function remarkScenec(given) {
  const options = given ?? {};
  checkOptions(options, ["jsx"]);
  /** @type {[Function][]} */
  const plugins = this.attachers;
  // MDX has no raw HTML. This step of its compiler is there for `.md` files too.
  const jsx = options.jsx ?? plugins.some(([plugin]) => plugin.name === "rehypeRecma");

  return (tree, file) => {
    dropReferences(tree);
    const source = String(file);
    const path = file.path && resolve(file.cwd, file.path);
    const page = new Page(syncCompiler, path, { folder: file.cwd }, options);
    const isDocusaurus = "compilerName" in file.data;
    const errors = [];
    for (const [count, [siblings, node]] of [...sceneBlocks(tree)].entries()) {
      const fence = fenceOf(node, source);
      const replace = (/** @type {object} */ figure) => {
        siblings[siblings.indexOf(node)] = { ...figure, position: node.position };
      };
      if (isDocusaurus) {
        const { statement, element } = importedFigure(`ScenecFigure${count}`, path, fence, options);
        replace(element);
        tree.children.push(statement);
        continue;
      }
      const drawn = page.draw(fence);
      file.data.sceneFiles = [...new Set([...(file.data.sceneFiles ?? []), ...drawn.files])];
      errors.push(...drawn.errors);
      for (const warning of drawn.warnings) {
        file.message(warning, { place: node.position, source: "scenec" });
      }
      warn(drawn.warnings);
      if (drawn.html) replace(jsx ? rawFigure(drawn.html) : { type: "html", value: drawn.html });
    }
    if (errors.length) {
      const { line, column } = errors.find((error) => error.file === page.name) ?? {};
      file.fail(describe(errors), { place: line && { line, column }, source: "scenec" });
    }
  };
}

/**
 * Each scene block, with the list that holds it.
 * @param {any} parent
 * @returns {Generator<[any[], any]>}
 */
function* sceneBlocks(parent) {
  for (const node of parent.children ?? []) {
    if (node.type === "code" && isScene(infoOf(node), syncCompiler)) yield [parent.children, node];
    yield* sceneBlocks(node);
  }
}

/** @param {any} node */
function infoOf({ lang, meta }) {
  return [lang, meta].filter(Boolean).join(" ");
}

/**
 * @param {any} node
 * @param {string} source
 * @returns {import("./plugins/page.js").Fence}
 */
function fenceOf(node, source) {
  const { start, end } = node.position ?? { start: { line: 0, column: 1 } };
  // Offsets do not count a byte order mark.
  const written = end && source.replace(/^\uFEFF/, "").slice(start.offset, end.offset);
  // A block that another plug-in made has no fences in the page.
  const fence = written?.match(/^(`{3,}|~{3,})/)?.[0];
  const closed = !fence || new RegExp(`[\\r\\n][\\s>]*${fence}+\\s*$`).test(written);
  return {
    info: infoOf(node),
    text: node.value && `${node.value.replaceAll("\r\n", "\n")}\n`,
    closed,
    line: start.line,
    indent: start.column - 1,
  };
}

/**
 * Removes what `scenec markdown` left in the page, which MDX reads as an element.
 * @param {any} parent
 */
function dropReferences(parent) {
  dropReferenceTags(parent.children, (/** @type {any} */ node) =>
    node.type === "html" ? node.value : undefined,
  );
  parent.children = parent.children.filter((/** @type {any} */ node) => {
    if (node.type === "html") node.value = withoutReferences(node.value);
    if (node.attributes?.some?.((/** @type {any} */ it) => it.name === REFERENCE.marker)) {
      return false;
    }
    if (!node.children?.length) return true;
    dropReferences(node);
    return node.type !== "paragraph" || node.children.length > 0;
  });
}
