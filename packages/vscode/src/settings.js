/** @file The two settings. VS Code ignores a workspace's own values until it is trusted. */

import { homedir } from "node:os";
import { basename, dirname, isAbsolute, resolve } from "node:path";
import * as vscode from "vscode";

export function program() {
  const name = setting("path") || "scenec";
  return basename(name) === name ? name : (located(name) ?? "scenec");
}

export function root() {
  return setting("root") ? located(setting("root")) : undefined;
}

/**
 * The folder that the scenes of a file may read, as the server chooses it.
 * @param {vscode.Uri} file
 */
export function rootOf(file) {
  return root() ?? vscode.workspace.getWorkspaceFolder(file)?.uri.fsPath ?? dirname(file.fsPath);
}

/** @param {string} name */
function setting(name) {
  return String(vscode.workspace.getConfiguration("scenec").get(name) ?? "").trim();
}

/**
 * Even the user's own relative path must not lead into a workspace that is not trusted.
 * @param {string} path
 */
function located(path) {
  const expanded = path.replace(/^~(?=[\\/])/, homedir);
  const start = vscode.workspace.isTrusted && vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  if (start) return resolve(start, expanded);
  return isAbsolute(expanded) ? expanded : undefined;
}
