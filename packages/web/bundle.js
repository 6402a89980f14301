/** @file Makes a folder of static files: `node bundle.js turn|playground FOLDER`. */

import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { version } from "./core/version.js";
import { compile } from "./index.js";

/** @import { Section } from "./playground/dialogs.js" */

const [part, out] = process.argv.slice(2);
const here = (/** @type {string} */ path) => fileURLToPath(new URL(path, import.meta.url));

/** @param {string[]} entries @param {string[]} copied */
async function bundle(entries, copied) {
  await build({
    entryPoints: [
      ...entries.map((path) => ({ in: here(path), out: basename(path).split(".")[0] })),
      { in: here("core/worker-script.js"), out: "worker" },
    ],
    outdir: out,
    bundle: true,
    minify: true,
    format: "esm",
    // The first of each that has `light-dark()`.
    target: ["chrome123", "firefox120", "safari17.5"],
    logLevel: "warning",
  });
  for (const path of copied) copyFileSync(here(path), join(out, basename(path)));
}

/** The manual's gallery, under its own headings, with a thumbnail and the files of each scene. */
async function writeGallery() {
  const folder = join(out, "examples");
  mkdirSync(folder);
  const sample = (/** @type {string} */ name) => {
    const bytes = readFileSync(here(`../../samples/${name}`));
    writeFileSync(join(folder, name), bytes);
    return bytes;
  };
  const page = readFileSync(here("../../docs/gallery.md"), "utf8");
  /** @type {Section[]} */
  const sections = [];
  let title = "";
  for (const line of page.split(/\r?\n/)) {
    if (line.startsWith("## ")) sections.push({ title: line.slice(3), examples: [] });
    if (line.startsWith("### ")) title = line.slice(4);
    const name = line.match(/^:file: \.\.\/samples\/(.+)\.scene$/)?.[1];
    if (!name) continue;
    const figure = await compile(sample(`${name}.scene`), {
      files: sample,
      theme: "auto",
      frame: 0,
    });
    if (!figure.ok) throw new Error(`${name}: ${figure.errors[0].rendered}`);
    writeFileSync(join(folder, `${name}.svg`), figure.bytes);
    sections.at(-1)?.examples.push({ name, title, files: figure.read });
  }
  writeFileSync(join(folder, "index.json"), JSON.stringify(sections));
}

if (part === "turn") {
  await bundle(["turn/turn.js"], ["scenec.wasm"]);
  writeFileSync(join(out, "version"), `${version}\n`);
} else {
  await bundle(
    ["playground/main.js", "playground/playground.css"],
    ["playground/index.html", "playground/welcome.scene", "scenec-full.wasm"],
  );
  await writeGallery();
}
