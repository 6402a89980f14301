/** @file A figure as nodes of MDX's syntax tree. */

import { basename } from "node:path";
import { fileURLToPath } from "node:url";

/**
 * `<div dangerouslySetInnerHTML={{__html: html}} />`. As JSX, a figure would lose its loader, and
 * its style sheet would be escaped.
 * @param {string} html
 */
export function rawFigure(html) {
  const key = { type: "Identifier", name: "__html" };
  const plain = { kind: "init", method: false, shorthand: false, computed: false };
  const properties = [{ type: "Property", key, value: literal(html), ...plain }];
  const expression = { type: "ObjectExpression", properties };
  const value = {
    type: "mdxJsxAttributeValueExpression",
    value: JSON.stringify({ __html: html }),
    data: program({ type: "ExpressionStatement", expression }),
  };
  return element("div", [{ type: "mdxJsxAttribute", name: "dangerouslySetInnerHTML", value }]);
}

/**
 * A component that the bundler has `docusaurus-loader.js` make. Docusaurus keeps a compiled page
 * for as long as its text is the same, and only a loader can name other files that it depends on.
 * @param {string} name
 * @param {string} page
 * @param {import("./page.js").Fence} fence
 * @param {import("./page.js").PluginOptions} options
 */
export function importedFigure(name, page, fence, options) {
  const loader = fileURLToPath(new URL("docusaurus-loader.js", import.meta.url));
  const query = Buffer.from(JSON.stringify({ fence, options })).toString("base64url");
  // In a request, a NUL keeps `#` from starting a fragment.
  const request = `!!${loader}?${query}!./${basename(page).replaceAll("#", "\0#")}`;
  const specifiers = [{ type: "ImportDefaultSpecifier", local: { type: "Identifier", name } }];
  const statement = {
    type: "mdxjsEsm",
    value: `import ${name} from ${JSON.stringify(request)}`,
    data: program({ type: "ImportDeclaration", specifiers, source: literal(request) }),
  };
  return { statement, element: element(name, []) };
}

/**
 * @param {string} name
 * @param {object[]} attributes
 */
function element(name, attributes) {
  return { type: "mdxJsxFlowElement", name, attributes, children: [] };
}

/** @param {object} statement */
function program(statement) {
  return { estree: { type: "Program", sourceType: "module", body: [statement] } };
}

/** @param {string} value */
function literal(value) {
  return { type: "Literal", value, raw: JSON.stringify(value) };
}
