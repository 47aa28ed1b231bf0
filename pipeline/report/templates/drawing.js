// Labels and arcs above a sentence's lines. An arc between two lines leaves one at the edge and enters the other.

/** @typedef {{left: number, right: number, level: number}} Slot */
/** @typedef {{x: number, level: number, line: number}} Anchor */
/** @typedef {{slots: Slot[], labels: HTMLElement[], strokes: {d: (y: (level: number) => number) => string, style: string}[]}} Space */

const NARROW = matchMedia("(max-width: 900px), (pointer: coarse)"); // as in the style sheet
const levelHeight = () => (NARROW.matches ? 32 : 21); // pixels
/** @type {Record<Status, string>} */
const SIGNS = { found: "", right: "✓ ", wrong: "✗ ", missed: "○ ", removed: "− " };

/** @param {Item} item */
const titleOf = (item) => (item.event ? `${item.label} (${item.event})` : item.label);

/** The level above all that is already there. @param {Space} space @param {number} left @param {number} right */
function reserve(space, left, right) {
  const below = space.slots.filter((slot) => slot.left < right && left < slot.right);
  const level = Math.max(-1, ...below.map((slot) => slot.level)) + 1;
  space.slots.push({ left, right, level });
  return level;
}

/** One sentence. Making it measures nothing, so that a whole page is laid out at once before any is drawn on. */
class Sentence {
  /** @param {Found} found @param {View} view @param {number} width */
  constructor({ doc, sentence, hits }, view, width) {
    const [start, end] = doc.sentences[sentence];
    const own = doc.items.filter((item) => item.sentence === sentence && statusOf(item, view));
    this.items = own.filter((item) => hits.has(item) || (statusOf(item, view) !== "removed" && (view.withArcs || isNode(item))));
    this.doc = doc;
    this.view = view;
    this.hits = hits;
    this.width = width;
    const matches = matchesIn(doc, view.pattern).filter((match) => match[0] < end && start < match[1]);
    const nodes = this.items.filter(isNode);
    this.lines = lineRanges(doc.text, start, end, width).map((range) => lineOf(doc.text, range, nodes, matches));
    this.element = make("div", { class: "sentence", "data-sentence": sentence }, ...this.lines.map((line) => line.words));
    /** @type {Space[]} */
    this.spaces = this.lines.map(() => ({ slots: [], labels: [], strokes: [] }));
    /** @type {Map<string, Anchor>} */
    this.anchors = new Map();
  }

  /** Reads the screen, and changes nothing on it. */
  place() {
    const nodes = this.items.filter(isNode).sort((a, b) => a.end - a.start - (b.end - b.start));
    const arcs = this.items.filter((item) => !isNode(item));
    for (const node of nodes) this.placeNode(node);
    for (const arc of arcs.filter((arc) => arc.isAcross)) this.placeLink(arc);
    const length = (/** @type {Item} */ arc) => Math.abs(arc.start - (arc.parentStart ?? 0));
    for (const arc of arcs.filter((arc) => !arc.isAcross).sort((a, b) => length(a) - length(b))) this.placeArc(arc);
  }

  draw() {
    this.lines.forEach((line, number) => {
      const { slots, labels, strokes } = this.spaces[number];
      const height = slots.length && levelHeight() * (1 + Math.max(...slots.map((slot) => slot.level))) + 2;
      const y = (/** @type {number} */ level) => height - levelHeight() * level;
      const paths = strokes.map(({ d, style }) => make("path", { d: d(y), class: style }));
      line.words.before(make("div", { class: "above", style: `height: ${height}px` }, make("svg", {}, ...paths), ...labels));
    });
  }

  /** @param {Item} item */
  styleOf(item) {
    const marks = [statusOf(item, this.view), isChanged(item, this.view.pass) && "changed", this.hits.has(item) && "hit", item.marks.length && "unreal"];
    return marks.filter(Boolean).join(" ");
  }

  /** A label between two places of a line, as near as it can be to a third.
   * @param {Item} item @param {string} title @param {number} line @param {number} left @param {number} right @param {number} near */
  label(item, title, line, left, right, near) {
    const status = /** @type {Status} */ (statusOf(item, this.view));
    const text = `${SIGNS[status]}${title}${isChanged(item, this.view.pass) ? " Δ" : ""}`;
    const size = Math.min(widthOf(text, 12) + 10, this.width);
    const from = Math.max(0, Math.min(near - size / 2, this.width - size));
    const level = reserve(this.spaces[line], Math.min(left, from), Math.max(right, from + size));
    const attributes = {
      class: `label ${isNode(item) ? "node" : `arc ${item.kind}`} ${this.styleOf(item)}`,
      style: `left: ${from}px; width: ${size}px; bottom: ${levelHeight() * level + 3}px`,
      "data-item": `${item.number}:${this.doc.id}`,
      "aria-label": `${title}, ${status}: ${this.doc.text.slice(item.start, item.end)}`,
    };
    this.spaces[line].labels.push(make("button", attributes, text));
    return { x: from + size / 2, level, line };
  }

  /** A node that wraps has its label on its first line, and a bracket that stays open to the next. @param {Item} node */
  placeNode(node) {
    const own = this.lines.filter((line) => line.start < node.end && node.start < line.end);
    own.forEach((line, part) => {
      const number = this.lines.indexOf(line);
      const [left, right] = [Math.max(node.start, line.start), Math.min(node.end, line.end)].map((at) => line.edges.get(at)?.offsetLeft ?? 0);
      const level = part ? reserve(this.spaces[number], left, right) : this.placeLabel(node, number, left, right);
      const [opens, closes] = [part ? "m0,-3" : "v-3", part < own.length - 1 ? "" : "v3"];
      const d = (/** @type {(level: number) => number} */ y) => `M${left},${y(level) + 1} ${opens} H${right} ${closes}`;
      this.spaces[number].strokes.push({ d, style: this.styleOf(node) });
    });
  }

  /** @param {Item} node @param {number} line @param {number} left @param {number} right */
  placeLabel(node, line, left, right) {
    const [name, marks] = [`${node.start} ${node.end}`, node.marks];
    const title = titleOf(node) + (node.cluster ? ` #${node.cluster}` : "") + (marks.length ? ` (${marks.join(", ")})` : "");
    const anchor = this.label(node, title, line, left, right, (left + right) / 2);
    for (const key of [name, `${name} ${node.label}`, `${name} ${node.label} ${node.event}`]) {
      if (!this.anchors.has(key)) this.anchors.set(key, anchor);
    }
    return anchor.level;
  }

  /** @param {?number} start @param {?number} end @param {?string} label @param {?number} event */
  anchorAt(start, end, label, event) {
    const keys = [`${start} ${end} ${label} ${event}`, `${start} ${end} ${label}`, `${start} ${end}`];
    const line = Math.max(0, this.lines.findIndex((found) => (start ?? 0) < found.end));
    return keys.map((key) => this.anchors.get(key)).find(Boolean) ?? { x: 0, level: -1, line };
  }

  /** An arc to another sentence is a label on its first end. @param {Item} arc */
  placeLink(arc) {
    const { x, line } = this.anchorAt(arc.parentStart, arc.parentEnd, arc.parentLabel, arc.event);
    const words = this.doc.text.slice(arc.start, arc.end).replace(/\s+/g, " ");
    this.label(arc, `${titleOf(arc)} ${arc.start < (arc.parentStart ?? 0) ? "↑" : "↓"} ${words}`, line, x, x, x);
  }

  /** @param {Item} arc */
  placeArc(arc) {
    const from = this.anchorAt(arc.parentStart, arc.parentEnd, arc.parentLabel, arc.event);
    const to = this.anchorAt(arc.start, arc.end, arc.fillerLabel, null);
    const side = Math.sign(to.line - from.line || to.x - from.x) || 1;
    const [leaving, entering] = side > 0 ? [this.width, 0] : [0, this.width];
    const [x1, x2] = from.line === to.line && Math.abs(to.x - from.x) < 14 ? [from.x - 7, to.x + 7] : [from.x + 5 * side, to.x - 5 * side];
    if (from.line === to.line) return this.stroke(arc, from.line, x1, from.level, x2, to.level);
    this.stroke(arc, from.line, x1, from.level, leaving, null);
    this.stroke(arc, to.line, entering, null, x2, to.level);
  }

  /** An end with no level is the edge of the page.
   * @param {Item} arc @param {number} line @param {number} x1 @param {?number} level1 @param {number} x2 @param {?number} level2 */
  stroke(arc, line, x1, level1, x2, level2) {
    const { level } = this.label(arc, titleOf(arc), line, Math.min(x1, x2), Math.max(x1, x2), (x1 + x2) / 2);
    const d = (/** @type {(level: number) => number} */ y) => {
      const top = y(level) - (levelHeight() + 1) / 2;
      const rise = level1 === null ? `M${x1},${top}` : `M${x1},${y(level1 + 1) + 2} V${top}`;
      return `${rise} H${x2}${level2 === null ? "" : ` V${y(level2 + 1) + 2} m-3,-4 l3,4 l3,-4`}`;
    };
    this.spaces[line].strokes.push({ d, style: this.styleOf(arc) });
  }
}
