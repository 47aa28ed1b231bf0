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
 * @property {number} number its place in the document's list
 */
/** @typedef {{id: string, text: string, sentences: [number, number][], items: Item[]}} Doc */
/** @typedef {"found" | "right" | "wrong" | "missed" | "removed"} Status */

/** @type {{passes: string[], firstPass: number, hasGold: boolean, isReport: boolean, fields: string[], documents: any[]}} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
const inNaturalOrder = new Intl.Collator("en", { numeric: true }).compare;

/** @type {Doc[]} */
const documents = data.documents
  .map((doc) => ({ ...doc, items: doc.items.map(itemOf) }))
  .sort((one, other) => inNaturalOrder(one.id, other.id));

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
function statusOf(item, { pass, withGold }) {
  if (hasBit(item.passes, pass)) return !withGold ? "found" : item.isRight ? "right" : "wrong";
  if (withGold && item.isGold && !hasBit(item.keyPasses, pass)) return "missed";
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
  const isSvg = ["svg", "path"].includes(name);
  const element = isSvg ? document.createElementNS("http://www.w3.org/2000/svg", name) : document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(...children);
  return /** @type {HTMLElement} */ (element);
}

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
