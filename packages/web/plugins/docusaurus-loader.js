/** @file The bundler's loader that makes a component of one block. `mdx.js` says why. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { syncCompiler } from "../node.js";
import { describe, Page } from "./page.js";

/**
 * @this {any} The loader's context.
 * @returns {string}
 */
export default function docusaurusLoader() {
  const { fence, options } = JSON.parse(Buffer.from(this.query.slice(1), "base64url").toString());
  const { name: compilerName, output, resolve } = this._compiler.options;
  const folder = resolve.alias["@site"];
  // With the hash router every page is the top one, and Docusaurus leaves the address open.
  const base = output.publicPath === "auto" ? "" : output.publicPath;
  const site = { folder, published: join(folder, "static"), base };
  const drawn = new Page(syncCompiler, this.resourcePath, site, options).draw(fence);

  for (const file of drawn.files) {
    if (existsSync(file)) this.addDependency(file);
    else this.addMissingDependency(file);
  }
  // Each page is compiled for the browser and again for the server.
  if (compilerName !== "server") {
    for (const warning of drawn.warnings) this.emitWarning(withoutStack(warning));
  }
  if (drawn.errors.length) throw withoutStack(describe(drawn.errors));
  return `
    import useBrokenLinks from "@docusaurus/useBrokenLinks";
    import { createElement } from "react";
    const figure = { dangerouslySetInnerHTML: { __html: ${JSON.stringify(drawn.html)} } };
    export default function SceneFigure() {
      useBrokenLinks().collectAnchor(${JSON.stringify(drawn.name)});
      return createElement("div", figure);
    }`;
}

/**
 * The mistake is in the scene, so JavaScript's frames would not help.
 * @param {string} message
 */
function withoutStack(message) {
  return Object.assign(new Error(message), { stack: "", hideStack: true });
}
