/** @file Compiles the cases that `cases.py` wrote, in Node or in a page. */

/** Gives how many cases were run, and how each differed from the program if it did. */
export async function compare(compiler, group, read) {
  const cases = JSON.parse(new TextDecoder().decode(await read(`cases/${group}/index.json`)));
  const differences = [];
  for (const { name, files, format, ...native } of cases) {
    const own = (file) => read(`cases/${group}/${name}/${file}`);
    const contents = await Promise.all(files.map(async (file) => [file, await own(file)]));
    const options = { name: "case.scene", files: new Map(contents), format };
    const result = await compiler.compile(await own("case.scene"), options);
    const said = [...result.errors, ...result.warnings].map((it) => it.rendered);
    const module = { sha256: result.ok ? await sha256(result.bytes) : null, said };
    if (JSON.stringify(module) !== JSON.stringify(native))
      differences.push({ name, native, module });
  }
  return { count: cases.length, differences };
}

async function sha256(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
