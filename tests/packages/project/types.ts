// Checked, and never run. Each expected error shows that a type is not `any`.

import { Compiler, compile, type Diagnostic, evaluate, type Options, version } from "scenec";
import { compileSync, folder } from "scenec/node";
import { WorkerCompiler } from "scenec/worker";

const options: Options = {
  files: { "a.csv": "x,y", "b.stl": new Uint8Array() },
  defines: { n: 1, P: [1, 2, 3], a: "30deg" },
  theme: "dark",
  view: "view top",
};
const result = await compile("", options);
const errors: Diagnostic[] = result.errors;
if (result.ok) new Blob([result.bytes, String(result.width + 1), result.svg ?? version]);
for (const error of errors) if (error.file !== null) error.line.toFixed();
await (await evaluate("", { files: async () => undefined })).draw({ format: "png", zoom: 2 });
await new Compiler({ module: new URL("a:") }).compile(new ArrayBuffer(0));
(await new WorkerCompiler().compile("")).cancelled satisfies boolean | undefined;
compileSync("", { files: folder(".") }).svg?.length;

// @ts-expect-error
result.width.toFixed();
// @ts-expect-error
errors[0].line.toFixed();
// @ts-expect-error
compile("", { theme: "blue" });
// @ts-expect-error
compile("", { define: {} });
// @ts-expect-error
compileSync("", { files: async () => "" });
// @ts-expect-error
new WorkerCompiler({ script: "" });
