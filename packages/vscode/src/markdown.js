/** @file Figures in the Markdown preview, from the markdown-it plug-in. They need no program. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { SyncCompiler } from "../../web/core/sync.js";
import { drawFences } from "../../web/plugins/fences.js";
import { isScene } from "../../web/plugins/page.js";
import { Figures } from "./figures.js";
import { rootOf } from "./settings.js";

/**
 * @param {any} md
 * @param {vscode.ExtensionContext} context
 */
export function extendMarkdownIt(md, { extensionPath, subscriptions }) {
  /** @type {SyncCompiler | undefined} */
  let compiler;
  const load = () => {
    const module = new WebAssembly.Module(readFileSync(join(extensionPath, "scenec-full.wasm")));
    const refresh = () => vscode.commands.executeCommand("markdown.preview.refresh");
    const figures = new Figures(join(extensionPath, "figure-thread.cjs"), module, refresh);
    subscriptions.push(
      figures,
      vscode.workspace.onDidSaveTextDocument(
        ({ uri }) => figures.haveRead(uri.fsPath) && refresh(),
      ),
    );
    const direct = new SyncCompiler(module);
    /** @type {SyncCompiler["call"]} */
    const call = (name, args) => {
      // The page on disk may be behind the editor's, whose lines VS Code numbers truly.
      if (name === "page") return /** @type {any} */ ({});
      return name === "block" ? figures.draw(/** @type {any} */ (args)) : direct.call(name, args);
    };
    return /** @type {SyncCompiler} */ ({ call });
  };

  const page = (/** @type {{currentDocument?: vscode.Uri} | undefined} */ env) => {
    const uri = env?.currentDocument;
    if (uri?.scheme === "file") return { path: uri.fsPath, root: rootOf(uri) };
    // A page that is no file has nothing beside it.
    return { root: vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? extensionPath };
  };
  const loaded = () => (compiler ??= load());
  drawFences(md, { module: false, errors: "show", page }, loaded);

  // The preview scrolls with the editor by these marks.
  const fence = md.renderer.rules.fence;
  md.renderer.rules.fence = (/** @type {any[]} */ ...args) => {
    const { info, map } = args[0][args[1]];
    if (!isScene(info, loaded)) return fence(...args);
    return `<div class="code-line" data-line="${map?.[0] ?? 0}">${fence(...args)}</div>`;
  };
  return md;
}
