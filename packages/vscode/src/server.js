/** @file Runs `scenec lsp`, or says why it cannot. */

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { LanguageClient, State } from "vscode-languageclient/node";
import * as settings from "./settings.js";

const INSTALL =
  'To install it, run "cargo install --locked --path ." or "pip install ." in a checkout of scenec. ' +
  "If it is not on PATH, give its place in the setting scenec.path.";

export class Server {
  /** Whether a scene has called for it yet. */
  isWanted = false;
  /** @type {LanguageClient | undefined} Set while it runs. */
  client;
  /** Why it does not, if it failed to start. */
  problem = "";
  #changed = new vscode.EventEmitter();
  /** Fires when it starts, stops or fails. */
  onChange = this.#changed.event;
  #previewed = new vscode.EventEmitter();
  /** Fires with each `scenec/previewed`. */
  onPreviewed = this.#previewed.event;
  #folder;
  #log = vscode.window.createOutputChannel("scenec", { log: true });
  /** @type {LanguageClient | undefined} */
  #latest;
  /** One start or stop at a time. */
  #turns = Promise.resolve();

  /**
   * @param {string} folder The working directory. Windows seeks a program there first, so this must
   *   not be the workspace.
   */
  constructor(folder) {
    this.#folder = folder;
  }

  restart() {
    this.isWanted = true;
    this.#turns = this.stop().then(() => this.#start().catch((cause) => this.#fail(cause.message)));
    return this.#turns;
  }

  stop() {
    // One that has crashed, or will not answer, is gone all the same.
    this.#turns = this.#turns.then(() => this.#latest?.dispose()).catch(() => {});
    return this.#turns;
  }

  async #start() {
    const [command, root, options] = [settings.program(), settings.root(), { cwd: this.#folder }];
    const args = ["lsp", ...(root ? ["--root", root] : [])];
    await checkProgram(command, args, options);
    const client = new LanguageClient(
      "scenec",
      { command, args, options },
      {
        documentSelector: [{ language: "scene" }, { language: "markdown" }],
        outputChannel: this.#log,
        middleware: {
          provideCompletionItem: async (document, at, context, token, next) =>
            withFollowUps(await next(document, at, context, token)),
        },
      },
    );
    this.#latest = client;
    client.onNotification("scenec/previewed", (news) => this.#previewed.fire(news));
    client.onDidChangeState(async ({ newState }) => {
      if (newState === State.Running) await client.start().then(() => leaveToOthers(client));
      this.client = client.isRunning() ? client : undefined;
      this.problem = "";
      this.#changed.fire(undefined);
    });
    await client.start();
  }

  /** @param {string} problem */
  #fail(problem) {
    this.problem = problem;
    this.#changed.fire(undefined);
    const [change, retry] = ["Open Settings", "Try Again"];
    vscode.window.showErrorMessage(problem, change, retry).then((choice) => {
      if (choice === retry) this.restart();
      if (choice === change)
        vscode.commands.executeCommand("workbench.action.openSettings", "scenec.");
    });
  }
}

/**
 * Tries the server with no client, to tell a missing or old program from a crash.
 * @param {string} command
 * @param {string[]} args
 * @param {{cwd: string}} options
 */
async function checkProgram(command, args, options) {
  const run = promisify(execFile);
  try {
    await run(command, [...args, "--help"], options);
    if (!(await run(command, ["--help"], options)).stdout.includes(" lsp ")) {
      throw new Error("it is too old to have a language server");
    }
  } catch (error) {
    const { code, stderr, message } = /** @type {NodeJS.ErrnoException & {stderr?: string}} */ (
      error
    );
    const cause = code === "ENOENT" ? "it was not found" : stderr?.split("\n")[0] || message;
    throw new Error(
      `Errors, completion and the preview need the program "${command}", but ${cause}. ${INSTALL}`,
    );
  }
}

/**
 * VS Code gives a language one formatter, and Markdown's should be a Markdown tool. Highlighting is
 * the grammar's job.
 * @param {LanguageClient} client
 */
function leaveToOthers(client) {
  client.getFeature("textDocument/semanticTokens").clear();
  const formatting = client.getFeature("textDocument/formatting");
  formatting.clear();
  formatting.register({
    id: "scene",
    registerOptions: { documentSelector: [{ language: "scene" }] },
  });
}

/**
 * Makes a chosen folder bring up its files, and a chosen option or function its next help.
 * @param {vscode.CompletionItem[] | vscode.CompletionList | null | undefined} list
 */
function withFollowUps(list) {
  const { Folder, Function: Call, Property } = vscode.CompletionItemKind;
  for (const item of (Array.isArray(list) ? list : list?.items) ?? []) {
    if (item.kind === Folder || (item.kind === Property && String(item.label).endsWith("="))) {
      item.command = { title: "", command: "editor.action.triggerSuggest" };
    } else if (item.kind === Call) {
      item.command = { title: "", command: "editor.action.triggerParameterHints" };
    }
  }
  return list;
}
