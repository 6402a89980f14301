/**
 * @file Prints the licences of all that the WebAssembly modules hold, and of the npm packages that
 * are named as arguments, with those that they depend on. With `--program TARGET`, it is the native
 * program's in place of the modules'.
 */

import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

/** @typedef {{title: string, texts: string[]}} Work */

const web = dirname(fileURLToPath(import.meta.url));
const checkout = join(web, "../..");

/** @param {string[]} path */
const read = (...path) =>
  readFileSync(join(...path), "utf8")
    .replaceAll("\r\n", "\n")
    .trim();

/** @param {string[]} args */
const cargo = (...args) =>
  execFileSync("cargo", [...args, "--locked"], { cwd: web, encoding: "utf8", maxBuffer: 1 << 28 });

const own = read(checkout, "LICENSE");
const mitTerms = own.slice(own.indexOf("Permission"));

/**
 * @param {string} folder
 * @param {string} title
 * @param {string} licence Its SPDX expression.
 * @param {string} holders
 * @returns {Work}
 */
function work(folder, title, licence, holders) {
  const names = readdirSync(folder).filter((name) =>
    /^(licen[cs]e|copy(ing|right)|notice)/i.test(name),
  );
  if (names.length) return { title, texts: names.sort().map((name) => read(folder, name)) };
  if (!/^MIT( OR |$)/.test(licence)) throw new Error(`${title} has no text for ${licence}`);
  return { title, texts: [`Copyright (c) ${holders}\n\n${mitTerms}`] };
}

/**
 * @param {string} root The crate that is built.
 * @param {string} target
 * @returns {Work[]}
 */
function cratesAndFonts(root, target) {
  const linked = cargo(
    ...["tree", "-p", root, "--target", target],
    ...["--edges", "normal,no-proc-macro", "--prefix", "none"],
  ).split("\n");
  const metadata = cargo("metadata", "--format-version", "1", "--filter-platform", target);
  /** @type {Work[]} */
  const works = ["libertinus", "arimo"].map((family) => ({
    title: `The fonts of ${family[0].toUpperCase()}${family.slice(1)}`,
    texts: [read(checkout, "src/text", family, "OFL.txt")],
  }));
  for (const crate of JSON.parse(metadata).packages) {
    const [title, folder] = [`${crate.name} v${crate.version}`, dirname(crate.manifest_path)];
    if (!crate.source || !linked.includes(title)) continue;
    const holders = crate.authors.join(", ") || `the authors of ${crate.repository}`;
    works.push(work(folder, title, crate.license, holders));
    if (crate.name === "ratex-katex-fonts") {
      const credit = "Copyright (c) Design Science, Inc. and Khan Academy";
      const texts = [`${credit}\n\n${read(folder, "fonts/OFL.txt")}`];
      works.unshift({ title: "The fonts of KaTeX", texts });
    }
  }
  const rust = `Copyright (c) The Rust Project Contributors\n\n${mitTerms}`;
  return [...works, { title: "Rust's standard library", texts: [rust] }];
}

/** @param {string[]} names Each is installed here, or is the path of a package's folder. */
function npmPackages(names) {
  const works = [];
  // This grows to hold their dependencies.
  const folders = new Set(names.map((name) => resolve(web, "node_modules", name)));
  for (const folder of folders) {
    const {
      name,
      version,
      license,
      author,
      dependencies = {},
    } = JSON.parse(read(folder, "package.json"));
    for (const dependency of Object.keys(dependencies)) {
      const places = createRequire(join(folder, "package.json")).resolve.paths(dependency) ?? [];
      folders.add(places.map((it) => join(it, dependency)).find(existsSync) ?? dependency);
    }
    works.push(work(folder, `${name} ${version}`, license, author?.name ?? author));
  }
  return works;
}

const { values, positionals } = parseArgs({
  options: { program: { type: "string" } },
  allowPositionals: true,
});
const built = values.program
  ? cratesAndFonts("scenec", values.program)
  : cratesAndFonts("scenec-module", "wasm32-unknown-unknown");

/** @type {Map<string, string[]>} */
const titlesByText = new Map([[own, ["scenec"]]]);
for (const { title, texts } of [...built, ...npmPackages(positionals)]) {
  for (const text of texts) titlesByText.set(text, [...(titlesByText.get(text) ?? []), title]);
}
const rule = "=".repeat(80);
for (const [text, titles] of titlesByText) {
  process.stdout.write(`${rule}\n${titles.join("\n")}\n${rule}\n\n${text}\n\n`);
}
