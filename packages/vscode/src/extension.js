/** @file The extension's entry. */

import * as vscode from "vscode";
import { extendMarkdownIt } from "./markdown.js";
import { Preview } from "./preview.js";
import { Server } from "./server.js";

/** @type {Server | undefined} */
let running;

/** @param {vscode.ExtensionContext} context */
export function activate(context) {
  const server = new Server(context.extensionPath);
  const preview = new Preview(server, context.extensionUri);
  running = server;

  // Someone who writes only prose is never asked for the program.
  const startFor = (/** @type {vscode.TextDocument} */ document) => {
    if (!server.isWanted && mayHoldScene(document)) server.restart();
  };
  vscode.workspace.textDocuments.forEach(startFor);
  context.subscriptions.push(
    preview,
    vscode.workspace.onDidOpenTextDocument(startFor),
    vscode.workspace.onDidChangeTextDocument((change) => startFor(change.document)),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (server.isWanted && change.affectsConfiguration("scenec")) server.restart();
    }),
    vscode.commands.registerCommand("scenec.restart", () => server.restart()),
    vscode.commands.registerCommand("scenec.showPreview", () => preview.show()),
  );
  return { extendMarkdownIt: (/** @type {unknown} */ md) => extendMarkdownIt(md, context) };
}

export function deactivate() {
  return running?.stop();
}

/** @param {vscode.TextDocument} document */
function mayHoldScene(document) {
  if (document.languageId !== "markdown") return document.languageId === "scene";
  return /(```|~~~)[ \t]*(\{[^\n}]{0,200})?scene\b/i.test(document.getText());
}
