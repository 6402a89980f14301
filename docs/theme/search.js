/**
 * @file mdBook leaves common English words out of its search index, and `let`, `for` and `if` are
 * among them. A query of only such words is answered from the sections' text instead.
 */

/** @typedef {{title: string, body: string}} Section */
/** @typedef {{ref: string, score: number, doc: Section}} Result */
/**
 * @typedef {object} SearchIndex
 * @property {{docs: Record<string, Section>}} documentStore
 * @property {{run: (words: string[]) => string[]}} pipeline
 * @property {(this: SearchIndex, query: string, options: object) => Result[]} search
 */

{
  /** @type {SearchIndex} */
  const prototype = Reflect.get(window, "elasticlunr").Index.prototype;
  const searchIndexed = prototype.search;
  const wordsOf = (/** @type {string} */ text) => text.toLowerCase().match(/\w+/g) ?? [];

  /**
   * A heading that ends in such a word, as "Loops with for" does, is about it. After those come the
   * sections where it is commonest.
   * @param {Section} section
   * @param {string[]} sought
   */
  const score = ({ title, body }, sought) => {
    if (sought.includes(wordsOf(title).at(-1) ?? "")) return 1;
    const words = wordsOf(body);
    return words.filter((word) => sought.includes(word)).length / (words.length + 1);
  };

  prototype.search = function (query, options) {
    const sought = wordsOf(query);
    if (this.pipeline.run(sought).length) return searchIndexed.call(this, query, options);
    return Object.entries(this.documentStore.docs)
      .map(([ref, doc]) => ({ ref, doc, score: score(doc, sought) }))
      .filter((result) => result.score > 0)
      .sort((a, b) => b.score - a.score);
  };
}
