// The plug-ins without a site generator. test_plugins.py runs this beside the unpacked package.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { describe, test } from "node:test";
import { evaluateSync } from "@mdx-js/mdx";
import markdownit from "markdown-it";
import { createElement } from "react";
import * as runtime from "react/jsx-runtime";
import { renderToStaticMarkup } from "react-dom/server";
import rehypeStringify from "rehype-stringify";
import remarkParse from "remark-parse";
import remarkRehype from "remark-rehype";
import forMarkdownIt from "scenec/markdown-it";
import forRemark from "scenec/remark";
import { unified } from "unified";

const PAGE = "docs/page.md";
const CUBE = "box (0,0,0) (1,1,1)";
const block = (text) => `\`\`\`scene\n${text}\n\`\`\`\n`;
const figuresIn = (html) => html.match(/<figure .*?<\/figure>/g) ?? [];

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return content;
}

const scenec = (args, input) => execFileSync(process.env.SCENEC, args, { input, encoding: "utf8" });

/** Each gives the page's HTML and the files to watch. */
const processors = {
  "markdown-it"(value, options) {
    const env = { path: PAGE };
    const md = markdownit({ html: true }).use(forMarkdownIt, options);
    return { html: md.render(value.replace(/^\uFEFF/, ""), env), files: env.includes };
  },
  remark(value, options) {
    const raw = { allowDangerousHtml: true };
    const file = unified()
      .use(remarkParse)
      .use(forRemark, options)
      .use(remarkRehype, raw)
      .use(rehypeStringify, raw)
      .processSync({ path: PAGE, value });
    return { html: String(file), files: file.data.sceneFiles };
  },
  mdx(value, options) {
    const settings = { ...runtime, format: "mdx", remarkPlugins: [[forRemark, options ?? {}]] };
    const page = evaluateSync({ path: PAGE, value }, settings);
    return { html: renderToStaticMarkup(createElement(page.default)) };
  },
};

for (const [name, render] of Object.entries(processors)) {
  const draw = (page, options) => render(write(PAGE, page), options);
  const refuses = (page, options, ...parts) =>
    assert.throws(
      () => draw(page, options),
      (error) => parts.every((part) => error.message.includes(part)) || assert.fail(error),
    );

  describe(name, () => {
    test("a figure's HTML is the command's, however the page was saved", () => {
      write("docs/parts/a cube.scene", `include "../../common.scene"\n${CUBE} ink\n`);
      write("common.scene", "let ink = crimson");
      const page = [
        block(`:caption: <b> & *c* {{ d }}\n:width: 60%\n:source:\n${CUBE} "{e}"`),
        "> 1. ~~~ Scene\n>    :file: parts/a cube.scene\n>    ~~~\n",
        '```{.scene #cube title="A cube" width=5cm}\npoint (0,0,0)\n```\n',
        "```scene parts/a cube.scene\n```\n",
        block(':turn:\n:slider: k 1..2\nlet k = 1\ninclude "parts/a cube.scene"'),
        "````md\n```scene\nbx\n```\n````\n",
        "```scenery\nbx\n```\n",
      ].join("\n");
      write(PAGE, page);
      const site = ["--module=/turn", "--module-example=a"];
      const native = JSON.parse(
        scenec(["embed", `--page=${PAGE}`, "--root=.", ...site, "page"], page),
      );
      const expected = native.figures.map(([, html]) => html);
      assert.equal(expected.length, 5);
      for (const saved of [page, `\uFEFF${page.replaceAll("\n", "\r\n")}`]) {
        const { html } = draw(saved, { module: "/turn" });
        assert.deepEqual(figuresIn(html), expected);
        assert.equal(html.match(/bx/g).length >= 2, true);
      }
    });

    test("every broken block is blamed at the page's own line", () => {
      const listed = "- Item\n\n  ```scene\n  :alt: A\n  line A (1,0,0)\n  ```\n";
      refuses(`# Page\n\n${listed}`, {}, "docs/page.md:7:8", "line A (1,0,0)");
      refuses(`Text\n\n${block(":captoin: A")}`, {}, "`:caption:`", "docs/page.md:4:1");
      refuses("Text\n\n```scene\npoint (0,0,0)\n", {}, "never closed", "docs/page.md:3:1");
      refuses("Text\n\n```scene gone.scene\n```\n", {}, "docs/gone.scene", "docs/page.md:3:1");
      write("docs/bad.scene", "\nbx");
      refuses(block(":file: bad.scene"), {}, "docs/bad.scene:2:1", "docs/page.md:2:1");
    });

    test("a scene reads only under the root", () => {
      write("../outside.scene", CUBE);
      symlinkSync(resolve("../outside.scene"), `docs/${name}.scene`);
      for (const line of [":file: ../../outside.scene", `include "${name}.scene"`]) {
        refuses(block(line), {}, "outside the root");
        assert.equal(figuresIn(draw(block(line), { root: ".." }).html).length, 1);
      }
    });

    test("a warning is printed, or denied", (context) => {
      const warn = context.mock.method(console, "warn", () => {});
      const page = `Text\n\n${block("point (0,0,0) at=above")}`;
      assert.equal(figuresIn(draw(page).html).length, 1);
      assert.match(
        warn.mock.calls[0].arguments[0],
        /^warning: .*no effect.*\n.*docs\/page.md:4:18/,
      );
      refuses(page, { denyWarnings: true }, "no effect", "docs/page.md:4:18");
    });

    test("a figure that turns needs the module's address, or stays still on request", () => {
      const page = block(`:turn:\n${CUBE}`);
      refuses(page, {}, "none is set", 'module: "/turn"', "docs/page.md:2:1");
      refuses(page, { module: "turn" }, "not part of the site");
      assert.doesNotMatch(draw(page, { module: false }).html, /scenec-figure/);
      refuses(page, { modul: "/turn" }, "no option `modul`");
    });

    test("a page that `scenec markdown` keeps shows each figure once", () => {
      write(PAGE, `${block(CUBE)}\n${block(`:caption: C\n${CUBE} red`)}`);
      scenec(["markdown", PAGE]);
      const { html } = draw(`${readFileSync(PAGE, "utf8").trimEnd()} Typed after.`);
      assert.equal(figuresIn(html).length, 2);
      assert.doesNotMatch(html, /scene-figures|<p><\/p>/);
      assert.match(html, /Typed after/);
    });

    if (name === "mdx") return;
    test("the files that a figure read are listed", () => {
      write("docs/outer.scene", 'include "inner.scene"');
      write("docs/inner.scene", CUBE);
      const files = draw(block(":file: outer.scene")).files.sort();
      assert.deepEqual(files, [resolve("docs/inner.scene"), resolve("docs/outer.scene")]);
    });
  });
}

test("markdown-it can show a mistake, as text, and take a page that is in no file", () => {
  const page = (env) => ({ path: env.unsaved });
  const md = markdownit().use(forMarkdownIt, { errors: "show", page });
  const html = md.render(`Text\n\n${block("bx <b>")}${block(CUBE)}`, { unsaved: "docs/new.md" });
  assert.match(html, /<pre class="scene-error">.*docs\/new.md:4:.*bx &lt;b&gt;/s);
  assert.equal(figuresIn(html).length, 1);
  assert.equal(figuresIn(markdownit().use(forMarkdownIt).render(block(CUBE))).length, 1);
});
