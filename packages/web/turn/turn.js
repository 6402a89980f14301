// `<scenec-figure data-scene="JSON">`, round the still SVG of a block that has `:turn:` or
// `:slider:`. All that it adds is in a shadow root, out of reach of the site's styles and unseen
// by a framework that checks the page's markup.

import { Figure } from "./figure.js";

const TAG = "scenec-figure";

class FigureElement extends HTMLElement {
  static observedAttributes = ["data-scene"];
  #root = this.attachShadow({ mode: "open" });

  attributeChangedCallback() {
    if (this.dataset.scene) new Figure(this.#root, JSON.parse(this.dataset.scene));
  }
}

// A page may load this script from more than one address.
if (!customElements.get(TAG)) customElements.define(TAG, FigureElement);
