/** @file What the tests call in a page, whether it loads the package directly or in a bundle. */

import { Compiler, compile } from "scenec";
import { WorkerCompiler } from "scenec/worker";
import { compare } from "./compare.js";

const read = async (path) => (await fetch(`/${path}`)).arrayBuffer();

globalThis.checks = {
  compare: (group, thread) =>
    compare(thread === "worker" ? new WorkerCompiler() : new Compiler(), group, read),

  /** Between them, these need every kind of file in the package. */
  async draw() {
    const source = 'label (0,0,0) "a" bold';
    const worker = new WorkerCompiler();
    const dropped = worker.compile(source);
    const results = [
      await worker.compile(source),
      await compile(source),
      await compile(source, { format: "png" }),
    ];
    return [(await dropped).cancelled, ...results.map((it) => it.format ?? it.errors)];
  },
};
