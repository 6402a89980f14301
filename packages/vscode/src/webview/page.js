/** @file The preview's page: the shared viewer, drawing through the extension. */

import { PreviewPage } from "../../../web/viewer/page.js";

/** @type {{postMessage(message: object): void}} */
const extension = /** @type {any} */ (globalThis).acquireVsCodeApi();

/** @type {Map<number, (picture: any) => void>} */
const waiting = new Map();
/** @type {string | null} That of the last scene that had no mistakes. */
let view = null;

const page = new PreviewPage(document.body, {
  draw: (turn, theme) =>
    new Promise((resolve) => {
      // A late answer to the page before this one must not pass for one of ours.
      const id = Math.random();
      waiting.set(id, resolve);
      extension.postMessage({ id, draw: { ...turn, theme } });
    }),
  useView: (statement) => extension.postMessage({ statement }),
});

addEventListener("message", ({ data: { id, picture, news } }) => {
  waiting.get(id)?.(picture);
  waiting.delete(id);
  if (!news) return;
  if (!news.compiling) {
    view = news.view ?? view;
    page.setScene({ name: news.name, error: news.error ?? null, view });
  }
  page.setCompiler(news.compiling ? "compiling" : "idle");
});

function followTheme() {
  const isLight = document.body.dataset.vscodeThemeKind?.endsWith("light");
  page.setTheme(isLight ? "light" : "dark");
}

new MutationObserver(followTheme).observe(document.body, {
  attributeFilter: ["data-vscode-theme-kind"],
});
followTheme();
extension.postMessage({ ready: true });
