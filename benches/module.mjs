/**
 * @file Measures the WebAssembly modules: their sizes, redrawing in Node, and a Typst run.
 *
 *     packages/build typst && node benches/module.mjs
 *
 * It needs `typst` on PATH.
 */

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { Compiler, version } from "../packages/web/index.js";

const FRAMES = 120;
const TYPST_RUNS = 11;

const inCheckout = (/** @type {string} */ path) =>
  fileURLToPath(new URL(`../${path}`, import.meta.url));
const sample = (/** @type {string} */ name) => readFileSync(inCheckout(`samples/${name}.scene`));

/**
 * In milliseconds.
 * @param {number} runs
 * @param {(run: number) => unknown} work
 */
async function medianTime(runs, work) {
  const times = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work(run);
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[runs >> 1];
}

for (const name of ["scenec.wasm", "scenec-full.wasm"]) {
  const bytes = readFileSync(inCheckout(`packages/web/${name}`));
  const [plain, zipped] = [bytes, gzipSync(bytes, { level: 9 })].map((it) => it.length / 1e6);
  console.log(`${name}: ${plain.toFixed(2)} MB, ${zipped.toFixed(2)} MB gzipped`);
}

const compiler = new Compiler({ module: inCheckout("packages/web/scenec.wasm") });
for (const name of ["bloch", "torus-knot"]) {
  const scene = await compiler.evaluate(sample(name));
  for (const draft of [true, false]) {
    const time = await medianTime(FRAMES, async (frame) => {
      const { errors } = await scene.turn({ right: (360 * frame) / FRAMES, draft });
      if (errors.length) throw new Error(errors[0].rendered);
    });
    const rate = `${(1000 / time).toFixed(0)} a second`;
    console.log(`${name}, turned${draft ? " in draft" : ""}: ${time.toFixed(1)} ms, ${rate}`);
  }
}

const folder = mkdtempSync(join(tmpdir(), "scenec-"));
const typstTime = (/** @type {string} */ text) => {
  writeFileSync(join(folder, "main.typ"), text);
  const args = ["compile", "--package-path", inCheckout("target/packages/typst"), "main.typ"];
  return medianTime(TYPST_RUNS, () => execFileSync("typst", args, { cwd: folder }));
};
const bare = await typstTime("Text.");
for (const name of ["bloch", "torus-knot"]) {
  writeFileSync(join(folder, "a.scene"), sample(name));
  const time = await typstTime(
    `#import "@local/scenec:${version}": *\nText. #scene(path("a.scene"))`,
  );
  console.log(`${name} adds ${(time - bare).toFixed(0)} ms to Typst's ${bare.toFixed(0)} ms`);
}
rmSync(folder, { recursive: true });
