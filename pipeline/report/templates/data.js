// The page's data, and what each annotation is in a given pass. `viewer_data.py` writes it.

/**
 * An annotation of the gold, of some passes, or of both. Offsets count UTF-16 units.
 * @typedef {object} Item
 * @property {string} kind
 * @property {string} scoredKind the kind under which it is scored
 * @property {string} label
 * @property {number} start
 * @property {number} end
 * @property {?string} parentLabel
 * @property {?number} parentStart
 * @property {?number} parentEnd
 * @property {?string} fillerLabel
 * @property {?number} event its number among the events of one type on one trigger
 * @property {?number} cluster
 * @property {boolean} isAcross whether it is an arc between sentences
 * @property {number} sentence
 * @property {number} key equal for items that the scores count as one
 * @property {number} passes a bit for each pass that has it
 * @property {number} keyPasses the same for any item with its key
 * @property {boolean} isGold
 * @property {boolean} isRight whether the gold has its key
 * @property {(?number)[]} confidences for each pass
 * @property {Record<string, string>} attributes
 * @property {Record<string, string>} goldAttributes
 * @property {[string, number][]} reasons
 * @property {string[]} marks what says that an event has not happened, such as "negated"
 * @property {number} number its place in the document's list
 */
/** @typedef {{id: string, text: string, isPredicted: boolean, sentences: [number, number][], items: Item[]}} Doc */
/** @typedef {"found" | "right" | "wrong" | "missed" | "removed"} Status */

/** A figure of the report: what it says, its system or pass, and the document and the item of each thing that it counts.
 * @typedef {[string, string, [number, number][]]} Figure */

/** @type {{passes: string[], firstPass: number, hasGold: boolean, isReport: boolean, fields: string[], documents: any[],
 *   figures: Figure[], opensOn: string, tables: any, countries: Record<string, string>, outlines: Record<string, string>}} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
const inNaturalOrder = new Intl.Collator("en", { numeric: true }).compare;

/** In the order in which figures and rows count them. @type {Doc[]} */
const numbered = data.documents.map((doc) => ({ ...doc, items: doc.items.map(itemOf) }));
const documents = [...numbered].sort((one, other) => inNaturalOrder(one.id, other.id));

/** @param {any[]} values @param {number} number @returns {Item} */
function itemOf(values, number) {
  /** @type {any} */
  const item = { number };
  data.fields.forEach((name, at) => (item[name] = values[at]));
  return item;
}

/** @param {number} bits @param {number} pass */
const hasBit = (bits, pass) => Boolean((bits >> pass) & 1);
/** @param {Item} item */
const isNode = (item) => item.parentStart === null;
/** An arc's type is its event's, or its first end's. @param {Item} item */
const typeOf = (item) => item.parentLabel ?? item.label;

/** Whether this pass and the first disagree about it. @param {Item} item @param {number} pass */
function isChanged(item, pass) {
  return pass > data.firstPass && hasBit(item.passes, pass) !== hasBit(item.passes, data.firstPass);
}

/** As the scores count it, or null if it has no part in this pass. @param {Item} item @param {View} view @returns {?Status} */
function statusOf(item, { pass, withGold, counted }) {
  if (hasBit(item.passes, pass)) return !withGold ? "found" : item.isRight ? "right" : "wrong";
  if (withGold && item.isGold && !hasBit(item.keyPasses, pass)) return "missed";
  if (counted?.has(item)) return hasBit(item.keyPasses, pass) && item.isGold ? "right" : "removed";
  return isChanged(item, pass) ? "removed" : null;
}

/** The other labels in its place. @param {Doc} doc @param {Item} item */
function rivalsOf(doc, item) {
  return doc.items.filter(
    (other) =>
      other.start === item.start && other.end === item.end && other.scoredKind === item.scoredKind &&
      other.parentLabel === item.parentLabel && other.label !== item.label,
  );
}

/** Users' text enters the page only through this, as text nodes and attribute values.
 * @param {string} name @param {Record<string, string | number>} attributes @param {...(Node | string)} children */
function make(name, attributes, ...children) {
  const isSvg = ["svg", "path", "g", "rect", "circle", "text", "title"].includes(name);
  const element = isSvg ? document.createElementNS("http://www.w3.org/2000/svg", name) : document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(...children);
  return /** @type {HTMLElement} */ (element);
}

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {number} count @param {string} noun */
const some = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Adds one to a count. @template T @param {Map<T, number>} counts @param {T} key */
const tally = (counts, key) => counts.set(key, (counts.get(key) ?? 0) + 1);

/** @param {Map<string, number>} counts */
const commonest = (counts) => [...counts].sort((one, other) => other[1] - one[1] || (one[0] < other[0] ? -1 : 1));
