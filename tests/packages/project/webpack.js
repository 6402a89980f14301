import { resolve } from "node:path";
import webpack from "webpack";

const output = { path: resolve("webpack") };
webpack({ mode: "production", entry: "./page.js", output, performance: false }, (error, stats) => {
  if (error || stats.hasErrors() || stats.hasWarnings()) throw error ?? new Error(String(stats));
});
