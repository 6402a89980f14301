// Joins the viewer to `scenec preview`, which draws its pictures and tells of each save.

import { PreviewPage } from "../../../../packages/web/viewer/page.js";

/**
 * @typedef {object} News
 * @property {number} version How many times the scene has been compiled.
 * @property {boolean} compiling Whether the next version is under way.
 * @property {string} name
 * @property {string | null} error
 * @property {string | null} view The last good scene's own `view` statement.
 */

const RETRY_MS = 500;

/** @param {string} url */
async function get(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

const page = new PreviewPage(document.body, {
  draw: ({ right, down, draft }, theme) =>
    get(`/picture?right=${right.toFixed(2)}&down=${down.toFixed(2)}&draft=${draft}&theme=${theme}`),
});

async function followSaves() {
  // What a server that has just started would say, so it answers as soon as it has more.
  const unheard = { version: 0, compiling: true };
  let seen = unheard;
  for (;;) {
    try {
      /** @type {News} */
      const news = await get(`/news?seen=${seen.version}&compiling=${seen.compiling}`);
      document.title = `${news.name} · scenec`;
      if (news.version !== seen.version) page.setScene(news);
      page.setCompiler(news.compiling ? "compiling" : "idle");
      seen = news;
    } catch {
      page.setCompiler("disconnected");
      seen = unheard;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}

followSaves();
