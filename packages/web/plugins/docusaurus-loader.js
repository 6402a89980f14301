/** @file The bundler's loader that makes a component of one block. `mdx.js` says why. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { syncCompiler } from "../node.js";
import { describe, Page, warn } from "./page.js";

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
  // Docusaurus prints the bundler's own warnings as JSON. These must come again in the next build,
  // but not when the page is compiled again for the server.
  this.cacheable(drawn.warnings.length === 0);
  if (compilerName !== "server") warn(drawn.warnings);
  if (drawn.errors.length) {
    // The mistake is in the scene, so JavaScript's frames would not help.
    throw Object.assign(new Error(describe(drawn.errors)), { stack: "", hideStack: true });
  }
  return `
    import useBrokenLinks from "@docusaurus/useBrokenLinks";
    import { createElement } from "react";
    const figure = { dangerouslySetInnerHTML: { __html: ${JSON.stringify(drawn.html)} } };
    export default function SceneFigure() {
      useBrokenLinks().collectAnchor(${JSON.stringify(drawn.name)});
      return createElement("div", figure);
    }`;
}
