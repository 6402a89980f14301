/** @file The panel beside the text. It shows the scene that was last in front, as the server draws it. */

import { posix } from "node:path";
import * as vscode from "vscode";

/** @import {Server} from "./server.js" */

export class Preview {
  #server;
  #pages;
  /** @type {vscode.WebviewPanel | undefined} */
  #panel;
  /** @type {vscode.TextDocument | undefined} */
  #document;
  #listeners;

  /**
   * @param {Server} server
   * @param {vscode.Uri} extension
   */
  constructor(server, extension) {
    this.#server = server;
    this.#pages = vscode.Uri.joinPath(extension, "webview");
    this.#listeners = vscode.Disposable.from(
      server.onChange(() => this.#follow()),
      server.onPreviewed((news) => news.uri === this.#uri && this.#tell(news)),
      vscode.window.onDidChangeActiveTextEditor(() => this.#showActiveScene()),
    );
  }

  dispose() {
    this.#listeners.dispose();
    this.#panel?.dispose();
  }

  show() {
    this.#panel ??= this.#open();
    this.#panel.reveal(undefined, true);
    this.#showActiveScene();
  }

  get #uri() {
    return this.#document?.uri.toString() ?? null;
  }

  #open() {
    const panel = vscode.window.createWebviewPanel(
      "scenec.preview",
      "Preview",
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, retainContextWhenHidden: true, localResourceRoots: [this.#pages] },
    );
    panel.webview.onDidReceiveMessage((message) => this.#hear(message));
    panel.onDidDispose(() => {
      this.#panel = this.#document = undefined;
      this.#follow();
    });
    return panel;
  }

  #showActiveScene() {
    const document = vscode.window.activeTextEditor?.document;
    if (!this.#panel || document?.languageId !== "scene" || document === this.#document) return;
    this.#document = document;
    this.#panel.title = `Preview ${posix.basename(document.uri.path)}`;
    const { webview } = this.#panel;
    const [script, sheet] = ["page.js", "page.css"].map((name) =>
      webview.asWebviewUri(vscode.Uri.joinPath(this.#pages, name)),
    );
    const own = webview.cspSource;
    const policy = `default-src 'none'; img-src blob: data:; style-src ${own} 'unsafe-inline'; script-src ${own}`;
    // VS Code loads a page anew only if its text differs, hence the id.
    webview.html = `<!doctype html><html lang="en" id="${encodeURIComponent(String(this.#uri))}">
      <meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${policy}">
      <link rel="stylesheet" href="${sheet}"><body><script src="${script}"></script>`;
  }

  #follow() {
    const { client, problem } = this.#server;
    client?.sendNotification("scenec/preview", { uri: this.#uri });
    if (!client) this.#tell({ error: problem || "The language server is not running." });
  }

  /** @param {object} news */
  #tell(news) {
    const name = posix.basename(this.#document?.uri.path ?? "");
    this.#panel?.webview.postMessage({ news: { ...news, name } });
  }

  /** @param {{ready?: boolean, id?: number, draw?: object, statement?: string}} message */
  async #hear({ ready, id, draw, statement }) {
    const { client } = this.#server;
    if (ready) this.#follow();
    if (draw) {
      const failed = (/** @type {Error} */ cause) => ({ error: cause.message });
      const picture = await client?.sendRequest("scenec/draw", draw).catch(failed);
      this.#panel?.webview.postMessage({ id, picture: picture ?? {} });
    }
    if (statement && client) {
      const textDocument = { uri: this.#uri };
      /** @type {import("vscode-languageclient").WorkspaceEdit | null} */
      const edit = await client.sendRequest("scenec/setView", { textDocument, statement });
      if (edit)
        await vscode.workspace.applyEdit(await client.protocol2CodeConverter.asWorkspaceEdit(edit));
    }
  }
}
