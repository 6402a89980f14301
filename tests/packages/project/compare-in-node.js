import { readFile } from "node:fs/promises";
import { Compiler } from "scenec";
import { WorkerCompiler } from "scenec/worker";
import { compare } from "./compare.js";

const [group, thread, file] = process.argv.slice(2);
const module = import.meta.resolve(`scenec/${file}`);
const compiler = thread === "worker" ? new WorkerCompiler({ module }) : new Compiler({ module });
console.log(JSON.stringify(await compare(compiler, group, readFile)));
