// The two dialogs from which scenes are opened: the gallery, and the user's own.

import { element, messageOf } from "../viewer/dom.js";
import { fetchOwn, make, warn } from "./parts.js";
import { deleteScene, savedScenes } from "./work.js";

/** @import { Contents } from "./link.js" */
/** @import { Entry } from "./work.js" */

/** @typedef {{ name: string, title: string, files: string[] }} Example */
/** @typedef {{ title: string, examples: Example[] }} Section */

/** As many lines as a card can show. */
const EXCERPT_LINES = 9;

/** @returns {Promise<Section[]>} */
const gallery = async () => (await fetchOwn("examples/index.json")).json();

/**
 * The name may come from a stranger's link, so only what the gallery lists is ever fetched.
 * @param {string} name
 * @returns {Promise<Contents>}
 */
export async function fetchExample(name) {
  const example = (await gallery()).flatMap((it) => it.examples).find((it) => it.name === name);
  if (!example) throw new Error("the gallery has no such example");
  const fetchFile = async (/** @type {string} */ file) => {
    const bytes = new Uint8Array(await (await fetchOwn(`examples/${file}`)).arrayBuffer());
    return /** @type {const} */ ([file, bytes]);
  };
  const [[, scene], ...files] = await Promise.all(
    [`${name}.scene`, ...example.files].map(fetchFile),
  );
  return { text: new TextDecoder().decode(scene), files: new Map(files) };
}

export async function showGallery() {
  try {
    const shelf = element("gallery-shelf");
    // Left as it was, it keeps its place for the next visit.
    if (!shelf.hasChildNodes()) {
      shelf.replaceChildren(
        ...(await gallery()).flatMap(({ title, examples }) => [
          make("h3", {}, title),
          make("ul", { className: "cards" }, ...examples.map(exampleCard)),
        ]),
      );
    }
    showDialog("gallery");
  } catch (error) {
    warn(`The gallery did not load: ${messageOf(error)}.`);
  }
}

/** @param {Example} example */
function exampleCard({ name, title }) {
  const picture = make("img", { loading: "lazy", alt: "", src: `examples/${name}.svg` });
  const link = { className: "card", href: `#example=${name}` };
  return make("li", {}, make("a", link, picture, make("span", {}, title)));
}

/**
 * @param {string | null} current The scene that is open.
 * @param {(id: string) => void} open
 */
export function showSaved(current, open) {
  const card = (/** @type {Entry} */ entry) => {
    const title = entry.title ?? "Untitled";
    const when = new Date(entry.time).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const excerpt = entry.text.split("\n", EXCERPT_LINES).join("\n");
    const opener = make(
      "button",
      {
        className: "card",
        ariaCurrent: String(entry.id === current),
        onclick: () => open(entry.id),
      },
      make("code", { ariaHidden: "true" }, excerpt),
      make("span", {}, title, make("small", {}, when)),
    );
    const remove = async () => {
      if (!confirm(`Delete “${title}”? This cannot be undone.`)) return;
      await deleteScene(entry);
      showSaved(current, open);
      element("saved").focus();
    };
    const properties = { className: "delete", ariaLabel: `Delete ${title}`, onclick: remove };
    return make("li", {}, opener, make("button", properties, "Delete"));
  };
  const cards = savedScenes().map(card);
  element("saved-cards").replaceChildren(...cards);
  element("nothing-saved").hidden = cards.length > 0;
  showDialog("saved");
}

/** @param {string} id */
function showDialog(id) {
  const dialog = /** @type {HTMLDialogElement} */ (element(id));
  dialog.onclick = ({ target }) => {
    const chose = target instanceof Element && target.closest(".card, .close");
    // The dialog's content fills it, so only its backdrop is ever the target.
    if (chose || target === dialog) dialog.close();
  };
  if (!dialog.open) dialog.showModal();
}
