/** @file What VitePress needs beyond markdown-it. */

import { resolve } from "node:path";

/** The theme styles only the listings that it makes itself. */
const LISTING =
  "background:var(--vp-code-block-bg);font-size:var(--vp-code-font-size);" +
  "border-radius:8px;padding:20px 24px;";

/**
 * The page that VitePress is rendering, if it is VitePress that renders.
 * @param {any} env
 */
export function vitePressPage(env) {
  const config = /** @type {any} */ (globalThis).VITEPRESS_CONFIG;
  if (!config) return undefined;
  const published = resolve(config.srcDir, config.vite?.publicDir || "public");
  return {
    /** @type {string | undefined} */
    path: env?.realPath ?? env?.path,
    /** @type {import("./page.js").Site} */
    site: { folder: config.root, published, base: config.site.base },
    // A content loader's HTML, which has no such path, is never compiled by Vue.
    isTemplate: env?.relativePath !== undefined,
  };
}

/**
 * In a template Vue drops `<style>`, evaluates `{{ }}` and joins spaces, so the figure goes in as a
 * string. Its words follow, never to be shown, because the site's search reads only the template.
 * @param {string} html
 * @param {(text: string) => string} escapeHtml
 */
export function forVue(html, escapeHtml) {
  const words = html.replace(/<style[^>]*>.*?<\/style>|<[^>]*>|&#?\w+;/g, " ").replace(/ +/g, " ");
  const unseen = `<span v-if="false"><span v-pre>${words}</span></span>`;
  const styled = html.replace('<pre style="', `$&${LISTING}`);
  return `<div v-html="${escapeHtml(JSON.stringify(styled))}"></div>${unseen}`;
}
