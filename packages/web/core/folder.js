/** @file Lets a scene read the files under one folder, by the rules of the command's `--root`. */

import { lstatSync, readFileSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { TOO_LARGE } from "./exchange.js";

const MOST_LINKS = 40;

/**
 * Supplies the regular files that lie under `root` once links are followed.
 * @param {string | URL} root
 * @param {string | URL} [start] Where relative paths start; `root` by default.
 * @returns {import("./types.js").SyncReader}
 */
export function folder(root, start = root) {
  const [top, from] = [root, start].map((it) =>
    resolve(it instanceof URL ? fileURLToPath(it) : it),
  );
  return (path, limit) => {
    // `join` would take `link/..` for the folder that holds the link.
    const real = followed(isAbsolute(path) ? path : from + sep + path);
    const realTop = followed(top);
    const inside = relative(realTop, real);
    if (inside.split(sep)[0] === ".." || isAbsolute(inside)) {
      throw new Error(`it lies outside the root, ${realTop}`);
    }
    // Asked before opening, because opening a pipe waits for a writer.
    const status = statSync(real);
    if (!status.isFile()) throw new Error("it is not a regular file");
    if (status.size > limit) throw Object.assign(new Error("it is too large"), { code: TOO_LARGE });
    return readFileSync(real);
  };
}

/**
 * Where an absolute path leads whether or not a file is there, so that a refusal does not tell
 * which files exist outside the root.
 * @param {string} path
 * @returns {string}
 */
function followed(path, links = { count: 0 }) {
  try {
    return realpathSync.native(path);
  } catch {
    if (dirname(path) === path) return path;
    const parent = followed(dirname(path), links);
    const here = join(parent, basename(path));
    if (!isLink(here)) return here;
    if (++links.count > MOST_LINKS) throw new Error("its links form a loop");
    const target = readlinkSync(here);
    return followed(isAbsolute(target) ? target : parent + sep + target, links);
  }
}

/** @param {string} path */
function isLink(path) {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}
