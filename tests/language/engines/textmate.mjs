// Reads a JSON list of scenes, and prints each as pairs of a text and its class, as the engine of
// VS Code finds them with our grammar.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const packages = new URL("../../../packages/", import.meta.url);
const require = createRequire(new URL("web/package.json", packages));
const [oniguruma, textmate] = [require("vscode-oniguruma"), require("vscode-textmate")];

const CLASSES = [
  ["comment", "comment"],
  ["keyword.operator", "operator"],
  ["keyword", "keyword"],
  ["storage", "keyword"],
  ["entity.name.tag", "statement"],
  ["entity.other.attribute-name", "option"],
  ["entity.name.function", "function"],
  ["support.function", "function"],
  ["constant.numeric", "number"],
  ["constant", "constant"],
  ["string", "string"],
];

await oniguruma.loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
const file = new URL("vscode/syntaxes/scene.tmLanguage.json", packages);
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => JSON.parse(readFileSync(file, "utf8")),
});
const grammar = await registry.loadGrammar("source.scene");

function pieces(scene) {
  let state = textmate.INITIAL;
  return scene.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.map(({ startIndex, endIndex, scopes }) => [
      line.slice(startIndex, endIndex),
      CLASSES.find(([scope]) => scopes[1]?.startsWith(scope))?.[1] ?? "",
    ]);
  });
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(pieces)));
