// Joins the page's address and buttons to the open scene.

import { copy, element, messageOf } from "../viewer/dom.js";
import { fetchExample, showGallery, showSaved } from "./dialogs.js";
import { followDivider } from "./divider.js";
import { download, followFiles } from "./files.js";
import { readLink, writeLink } from "./link.js";
import { OpenScene } from "./open-scene.js";
import { dismissNotice, fetchOwn, tell, warn } from "./parts.js";
import { savedScenes, sweepFiles, unlessRefused, Work } from "./work.js";

const THEME_KEY = "scenec.theme";
const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const scene = new OpenScene();
let visits = 0;

/**
 * The address names an example or holds a link until the scene is changed. From then on the
 * history's entry names the saved scene, so Back and a reload both find it.
 */
async function followAddress() {
  const visit = ++visits;
  let work;
  try {
    work = await namedWork();
  } catch (error) {
    warn(`This scene cannot be opened: ${messageOf(error)}.`);
  }
  work ??= await Work.load(savedScenes()[0]?.id).catch(() => null);
  work ??= new Work({ text: await (await fetchOwn("welcome.scene")).text(), files: new Map() });
  if (visit !== visits || !scene.open(work)) return;
  if (work.id) history.replaceState({ id: work.id }, "", location.pathname + location.search);
  // A browser that refuses these is reported at the first change, when it matters.
  await Promise.allSettled([work.writeFiles(), sweepFiles()]);
}

async function namedWork() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const example = parts.get("example");
  if (history.state?.id) return Work.load(history.state.id);
  if (parts.has("scene")) return new Work(await readLink(parts));
  if (parts.has("new")) return new Work({ text: "", files: new Map() });
  return example === null ? null : new Work(await fetchExample(example));
}

/** @param {{ id: string } | null} state @param {string} fragment */
function visit(state, fragment) {
  history.pushState(state, "", location.pathname + location.search + fragment);
  return followAddress();
}

async function share() {
  const { text, files } = scene.work;
  // A file that the scene does not read is no part of what is being shared.
  const fragments = scene.figure.settled().then(() => {
    const read = new Map([...files].filter(([name]) => scene.figure.reads(name)));
    return Promise.all([read, new Map()].map((files) => writeLink({ text, files })));
  });
  const link = fragments.then(([whole, bare]) => {
    if (!bare) throw new Error("This scene is too long for a link. Download it instead.");
    return new URL(whole ?? bare, location.href).href;
  });
  const copied = await copy(link);
  try {
    const address = await link;
    if (!copied) history.replaceState(history.state, "", address);
    const done = copied ? "The link is copied." : "The link is in the address bar, to copy.";
    if ((await fragments)[0]) tell(`${done} It holds the whole scene.`);
    else warn(`${done} The scene's files are too large for it, so send them too.`);
  } catch (error) {
    warn(messageOf(error));
  }
}

function followTheme() {
  const chosen = unlessRefused(() => localStorage.getItem(THEME_KEY));
  setTheme(chosen ? chosen === "dark" : darkSystem.matches);
}

/** @param {boolean} isDark */
function setTheme(isDark) {
  element("theme").ariaPressed = String(isDark);
  scene.figure.theme = isDark ? "dark" : "light";
}

element("theme").onclick = () => {
  const isDark = scene.figure.theme === "light";
  setTheme(isDark);
  // Choosing the system's theme goes back to following the system.
  unlessRefused(() => {
    if (isDark === darkSystem.matches) localStorage.removeItem(THEME_KEY);
    else localStorage.setItem(THEME_KEY, scene.figure.theme);
  });
};
element("open-gallery").onclick = showGallery;
element("open-saved").onclick = () => showSaved(scene.work.id, (id) => visit({ id }, ""));
element("new").onclick = () => {
  visit(null, "#new");
  scene.editor.goTo(0);
};
element("share").onclick = share;
for (const button of element("formats").querySelectorAll("button")) {
  const format = /** @type {Parameters<typeof download>[1]} */ (button.value);
  button.onclick = () => {
    element("formats").hidePopover();
    download(scene.work, format, scene.figure.theme).catch((error) =>
      warn(`There is no ${format.toUpperCase()} to download: ${messageOf(error)}`),
    );
  };
}
followFiles((files) => scene.receive(files));
followDivider(element("divider"), element("halves"));

darkSystem.onchange = followTheme;
window.onstorage = window.onpageshow = () => scene.keepOwnVersion();
window.onpopstate = () => {
  dismissNotice();
  followAddress();
};
window.onbeforeunload = (event) => {
  if (scene.isUnsaved) event.preventDefault();
};
followTheme();
followAddress();
