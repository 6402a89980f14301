import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { Compiler, compile, evaluate, version } from "scenec";
import { compileSync, folder } from "scenec/node";
import { WorkerCompiler } from "scenec/worker";

const CUBE = "box (0,0,0) (1,1,1)";
const messages = (result) => result.errors.map((error) => error.message);
const text = (bytes) => new TextDecoder("latin1").decode(bytes);

test("a figure comes with what a page needs to know of it", async () => {
  const source = `canvas 40mm 30mm\ntitle "Cube"\ndescribe "A cube"\nview orbit 10 20\n${CUBE}`;
  const { svg, bytes, ...rest } = await compile(source);
  assert.match(svg, /^<svg /);
  assert.equal(new TextDecoder().decode(bytes), svg);
  const { paper, ...others } = rest;
  assert.deepEqual([paper.width, paper.height].map(Math.round), [40, 30]);
  const { width, height, frames, title, description, view, ok } = others;
  assert.deepEqual(
    [width, height, frames, title, description, view, ok],
    [151, 113, 1, "Cube", "A cube", "view orbit 10 20", true],
  );
});

test("errors are data, with places in the page that holds the scene", async () => {
  const options = { name: "page.md", linesBefore: 10, columnsBefore: 2 };
  const { ok, svg, errors } = await compile(`${CUBE}\nsphre (0,0,0) 1`, options);
  assert.deepEqual([ok, svg, errors.length], [false, undefined, 1]);
  const { severity, file, line, column, end_column, hints, rendered } = errors[0];
  assert.deepEqual([severity, file, line, column, end_column], ["error", "page.md", 12, 3, 8]);
  assert.match(hints[0], /sphere/);
  assert.match(rendered, /page\.md:12:3/);
});

test("warnings come with the figure, unless they are denied", async () => {
  const source = `${CUBE}\nlegend`;
  const { ok, warnings } = await compile(source);
  assert.deepEqual([ok, warnings.map((it) => [it.severity, it.line])], [true, [["warning", 2]]]);
  assert.deepEqual(messages(await compile(source, { denyWarnings: true })), [warnings[0].message]);
});

test("each kind of definition reaches the scene", async () => {
  const source = `let n = 0; let P = (0,0); let on = false; let a = 0deg; let s = ""; let L = []
    title str(n) + "|" + str(P.z) + "|" + str(on) + "|" + str(a/1deg) + "|" + s + "|" + str(len(L))`;
  const defines = { n: -2.5e-3, P: [1, 2, 3], on: true, a: "30deg", s: "a b", L: [1, 2, 3, 4] };
  assert.equal((await compile(source, { defines })).title, "-0.0025|3|true|30|a b|4");
  assert.match(messages(await compile(source, { defines: { m: 1 } }))[0], /no top-level `let m`/);
});

test("the view, the theme, the zoom and the frame can be chosen", async () => {
  const svg = async (...args) => (await compile(...args)).svg;
  assert.equal(
    await svg(`view top\n${CUBE}`, { view: "view iso" }),
    await svg(`view iso\n${CUBE}`),
  );
  const themes = await Promise.all(["light", "dark", "auto"].map((theme) => svg(CUBE, { theme })));
  assert.equal(new Set(themes).size, 3);
  assert.doesNotMatch(await svg(CUBE, { inline: true }), /\n/);
  const ppm = await compile(`canvas 30 20\n${CUBE}`, { format: "ppm", zoom: 2 });
  assert.match(text(ppm.bytes), /^P6\s60 40\s/);
  const turning = `animate t=0..90deg frames=3\nrotate z t { ${CUBE} }`;
  assert.notEqual(await svg(turning, { frame: 0 }), await svg(turning, { frame: 1 }));
  assert.match(messages(await compile(turning, { frame: 3 }))[0], /no frame 3/);
});

test("a wrong option is an error that names it", async () => {
  const wrong = { theme: "drak", format: "gif", zoom: NaN, frame: -1, view: 3, defines: [] };
  for (const [name, value] of Object.entries(wrong)) {
    const { errors } = await compile(CUBE, { [name]: value });
    assert.match(errors[0].message, new RegExp(`^\`${name}\` must be`));
    assert.equal(errors[0].line, null);
  }
  assert.match(messages(await compile(CUBE, { defines: { a: {} } }))[0], /definition of `a`/);
  assert.deepEqual(messages(await compile(undefined)), ["no scene was given"]);
});

test("a scene may be the bytes of a file as it was saved", async () => {
  const source = 'label (0,0,0) "é"\r\n';
  const { svg } = await compile(source);
  for (const bytes of [Buffer.from(`\ufeff${source}`), Buffer.from(`\ufeff${source}`, "utf16le")]) {
    assert.equal((await compile(bytes)).svg, svg);
  }
  assert.equal((await compile('title "a\ud800"')).title, "a\ufffd");
});

describe("files", () => {
  const source = 'include "parts/a.scene"';
  const parts = { "parts/a.scene": 'include "../b.scene"', "b.scene": Buffer.from(CUBE) };

  test("none can be read by default", async () => {
    assert.match(messages(await compile('include "package.json"'))[0], /without access to files/);
  });

  test("they may be listed", async () => {
    const { svg } = await compile(CUBE);
    for (const files of [parts, new Map(Object.entries(parts))]) {
      const result = await compile(source, { files });
      assert.deepEqual([result.svg, result.read], [svg, ["b.scene", "parts/a.scene"]]);
    }
    const { errors } = await compile('include "constructor"', { files: parts });
    assert.equal(errors[0].message, "cannot read `constructor`: there is no such file");
  });

  test("a function is asked once for each, relative to the scene", async () => {
    const asked = [];
    const files = async (path) => {
      asked.push(path);
      return path.endsWith("a.scene") ? parts["parts/a.scene"] : CUBE;
    };
    assert.ok((await compile(`${source}\n${source}`, { name: "top/main.scene", files })).ok);
    assert.deepEqual(asked, ["top/parts/a.scene", "top/parts/../b.scene"]);
  });

  test("what a function throws is the scene's error", async () => {
    const files = () => Promise.reject(new Error("the server is down"));
    const [error] = (await compile(`\n${source}`, { files })).errors;
    assert.deepEqual(
      [error.message, error.line],
      ["cannot read `parts/a.scene`: the server is down", 2],
    );
  });

  test("a folder supplies only the regular files under it", () => {
    const top = mkdtempSync("folder-");
    const root = join(top, "root");
    mkdirSync(join(root, "sub"), { recursive: true });
    writeFileSync(join(root, "a.scene"), CUBE);
    writeFileSync(join(top, "outside.scene"), CUBE);
    writeFileSync(join(root, "large.scene"), "");
    truncateSync(join(root, "large.scene"), (64 << 20) + 1);
    const links = { out: "../outside.scene", lost: "../absent", loop: "loop", in: "a.scene" };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
    const said = (name) =>
      messages(compileSync(`include "${name}"`, { files: folder(root) })).join();
    for (const name of ["a.scene", "sub/../a.scene", "in"]) assert.equal(said(name), "");
    for (const name of ["../outside.scene", "../absent", "out", "lost"]) {
      assert.match(said(name), /outside the root/);
    }
    assert.match(said("absent"), /no such file/);
    assert.match(said("loop"), /form a loop/);
    assert.match(said("sub"), /not a regular file/);
    assert.match(said("large.scene"), /limit of 64 MiB/);
  });
});

describe("an evaluated scene", () => {
  test("is drawn from many views and in any format, and reads its files once", async () => {
    let reads = 0;
    const scene = await evaluate('include "a"', { files: () => ++reads && CUBE });
    for (const options of [{}, { view: "view front" }, { format: "pdf", view: "view iso" }]) {
      assert.deepEqual((await scene.draw(options)).bytes, (await compile(CUBE, options)).bytes);
    }
    assert.equal(reads, 1);
    assert.match(messages(await scene.draw({ view: "view sideways" }))[0], /kind of view/);
  });

  test("is turned, in draft or not, within a frame", async () => {
    const torus = "torus (0,0,0) 2 0.5 gold";
    const scene = await evaluate(`view orbit 30 20; ${torus}`);
    const turned = await scene.turn({ right: 10, down: 5 });
    assert.equal(turned.svg, (await compile(`view orbit 20 25; ${torus}`)).svg);
    const draft = await scene.turn({ right: 10, down: 5, draft: true });
    assert.deepEqual([draft.view, draft.svg === turned.svg], ["view orbit 20 25", false]);
    const { width, height } = await scene.turn({ within: [300, 200] });
    assert.deepEqual([width, height], [300, 200]);
  });

  test("outlasts many others, and changes to what it was given", async () => {
    const [files, defines] = [{ a: Buffer.from('title "a" + str(n)') }, { n: 1 }];
    const first = await evaluate('let n = 0; include "a"', { files, defines });
    files.a.fill(0);
    defines.n = 2;
    for (let n = 0; n < 20; n++) await evaluate(CUBE);
    assert.equal((await first.draw()).title, "a1");
  });

  test("gives its errors again when it is drawn", async () => {
    const scene = await evaluate("sphre");
    assert.equal(scene.ok, false);
    assert.deepEqual((await scene.draw()).errors, scene.errors);
  });
});

describe("a worker", () => {
  // Seconds of work, which is never waited for.
  const SLOW = "animate t=0..1 frames=200\nsurface sin(x*y + t) x=-3..3 y=-3..3 tan";

  test("drops each request for a newer one, whether or not it has begun", async () => {
    const worker = new WorkerCompiler();
    const results = await Promise.all([SLOW, SLOW, CUBE].map((it) => worker.compile(it)));
    assert.deepEqual(
      results.map(({ ok, cancelled }) => [ok, cancelled]),
      [
        [false, true],
        [false, true],
        [true, undefined],
      ],
    );
    const scene = await worker.evaluate(CUBE);
    const running = worker.compile(SLOW);
    await new Promise(setImmediate);
    assert.equal((await scene.draw()).svg, results[2].svg);
    assert.equal((await running).cancelled, true);
  });

  test("drops a request that is waiting for a file", async () => {
    const worker = new WorkerCompiler();
    const files = () => new Promise(() => worker.cancel());
    assert.equal((await worker.compile('include "a"', { files })).cancelled, true);
    worker.close();
    assert.ok((await worker.compile(CUBE, { format: "png" })).ok);
  });

  test("says when its script is missing", async () => {
    const worker = new WorkerCompiler({ worker: new URL("absent.js", import.meta.url) });
    await assert.rejects(worker.compile(CUBE), /scenec's worker failed/);
  });
});

describe("the module", () => {
  test("may be given, and one that is missing is named", async () => {
    const small = new Compiler({ module: import.meta.resolve("scenec/scenec.wasm") });
    assert.ok((await small.compile(CUBE)).ok);
    assert.match(messages(await small.compile(CUBE, { format: "png" }))[0], /only SVG/);
    await assert.rejects(new Compiler({ module: "absent.wasm" }).compile(CUBE), /absent\.wasm/);
  });

  test("names a font that is missing, and asks for it again", async () => {
    const place = mkdtempSync("module-");
    copyFileSync("node_modules/scenec/scenec.wasm", join(place, "scenec.wasm"));
    const compiler = new Compiler({ module: join(place, "scenec.wasm") });
    const source = 'label (0,0,0) "a"';
    await assert.rejects(compiler.compile(source), /fonts.LibertinusSerif-Regular\.otf/);
    symlinkSync("../node_modules/scenec/fonts", join(place, "fonts"));
    assert.equal((await compiler.compile(source)).svg, (await compile(source)).svg);
  });

  test("is of the package's version", async () => {
    const manifest = await import("scenec/package.json", { with: { type: "json" } });
    assert.equal(version, manifest.default.version);
  });

  test("recovers when its memory runs out, and so does a kept scene", () => {
    const script = `import { compile, evaluate } from "scenec";
      const kept = await evaluate("${CUBE}");
      const { errors } = await compile("let a = [i for i in 1..1e7]");
      console.log(errors[0].message, (await kept.draw()).ok, (await compile("${CUBE}")).ok);`;
    const args = ["--wasm-max-mem-pages=1000", "--input-type=module", "--eval", script];
    const said = execFileSync(process.execPath, args, { encoding: "utf8" });
    assert.match(said, /needs more memory.* true true\n$/);
  });

  test("recovers from a trap", () => {
    const deep = `let a = ${"1 + 1*abs(".repeat(128)}1${")".repeat(128)}`;
    const before = compileSync(deep);
    // Fills the stack, and gives back just enough of it for the module to be called.
    const withLeastStack = () => {
      try {
        return withLeastStack();
      } catch {
        return compileSync(deep);
      }
    };
    assert.match(messages(withLeastStack())[0], /scenec was stopped: RangeError/);
    assert.deepEqual([before.ok, compileSync(deep)], [true, before]);
  });
});
