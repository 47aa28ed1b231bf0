// A sentence's text, cut into lines that fit the page. Its own line ends and spaces are kept.

/** @typedef {{start: number, end: number, words: HTMLElement, edges: Map<number, HTMLElement>}} Line */

const WORD_SPACING = 5; // as in the style sheet
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
const letters = new Intl.Segmenter("en", { granularity: "grapheme" });

/** @param {string} text @param {number} size */
function widthOf(text, size) {
  ruler.font = `${size}px system-ui, sans-serif`;
  return ruler.measureText(text).width;
}

/** @param {string} text */
const asShown = (text) => text.replace(/[\t\r\f\v]/g, " ");
/** @param {string} text */
const widthOfWords = (text) => widthOf(asShown(text), 16) + WORD_SPACING * (text.split(/\s/).length - 1);

/** A word that is too long for any line is cut between its letters.
 * @param {string} text @param {number} start @param {number} end @param {number} width @returns {[number, number][]} */
function lineRanges(text, start, end, width) {
  /** @type {[number, number][]} */
  const ranges = [];
  let [first, at, used] = [start, start, 0];
  for (const [word] of text.slice(start, end).matchAll(/\n|\S+|[^\S\n]/g)) {
    const pieces = widthOfWords(word) > width ? [...letters.segment(word)].map(({ segment }) => segment) : [word];
    for (const piece of pieces) {
      const size = widthOfWords(piece);
      if (piece === "\n" || (used + size > width && at > first)) {
        ranges.push([first, at]);
        [first, used] = /\s/.test(piece) ? [at + 1, -size] : [at, 0];
      }
      [at, used] = [at + piece.length, used + size];
    }
  }
  return [...ranges, /** @type {[number, number]} */ ([first, end])].filter((range) => text.slice(...range).trim());
}

/** The line in pieces, so that every edge of an annotation has a place on the screen.
 * @param {string} text @param {[number, number]} range @param {Item[]} nodes @param {number[][]} matches @returns {Line} */
function lineOf(text, [start, end], nodes, matches) {
  const spans = [...nodes.map((node) => [node.start, node.end]), ...matches];
  const cuts = [...new Set([start, ...spans.flat().filter((at) => start < at && at < end)])].sort((a, b) => a - b);
  const [words, edges] = [make("div", { class: "words" }), new Map()];
  cuts.forEach((from, index) => {
    const kinds = nodes.filter((node) => node.start <= from && from < node.end).map((node) => node.kind);
    if (matches.some((match) => match[0] <= from && from < match[1])) kinds.push("match");
    const piece = asShown(text.slice(from, cuts[index + 1] ?? end));
    edges.set(from, words.appendChild(make(kinds.length ? "mark" : "span", { class: kinds.join(" ") }, piece)));
  });
  edges.set(end, words.appendChild(make("span", {})));
  return { start, end, words, edges };
}
