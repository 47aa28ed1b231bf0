// The address holds the view, and the view decides which sentences are shown.

/** @typedef {Record<string, string>} Address */
/** @typedef {{pass: number, withGold: boolean, withArcs: boolean, words: string, fits: ?(doc: Doc, item: Item) => boolean}} View */
/** @typedef {{doc: Doc, sentence: number, hits: Set<Item>}} Found */

const FILTERS = ["layer", "type", "role", "status", "rival", "min", "max", "changed"];
/** @type {Record<string, string[]>} */
const STATUS_GROUPS = {
  errors: ["wrong", "missed"],
  predicted: ["found", "right", "wrong"],
  gold: ["right", "missed"],
};

/** @param {string} hash @returns {Address} */
const parseAddress = (hash) => Object.fromEntries(new URLSearchParams(hash.replace(/^#/, "")));
/** @param {Address} address */
const hashOf = (address) => `#${new URLSearchParams(Object.entries(address).filter(([, value]) => value))}`;

/** @param {Address} address @returns {View} */
function viewOf(address) {
  const named = data.passes.indexOf(address.pass);
  const pass = named < 0 ? data.passes.length - 1 : named;
  const statuses = address.status && (STATUS_GROUPS[address.status] ?? [address.status]);
  const [min, max] = [Number(address.min || 0), Number(address.max || 1)];
  /** @type {View} */
  const view = {
    pass,
    withGold: data.hasGold && !address.hide_gold,
    withArcs: !address.hide_arcs,
    words: (address.q ?? "").trim(),
    fits: null,
  };
  /** @param {?number} confidence */
  const isSureEnough = (confidence) => confidence !== null && confidence >= min && (confidence < max || max === 1);
  /** @param {Doc} doc @param {Item} item */
  const fits = (doc, item) => {
    const status = statusOf(item, view);
    if (!status || (status === "removed" && !address.changed)) return false;
    return (
      (!address.layer || item.scoredKind === address.layer) &&
      (!address.type || typeOf(item) === address.type) &&
      (!address.role || (!isNode(item) && item.label === address.role)) &&
      (!statuses || statuses.includes(status)) &&
      (!(address.min || address.max) || isSureEnough(item.confidences[pass])) &&
      (!address.changed || isChanged(item, pass)) &&
      (!address.rival || rivalsOf(doc, item).some((other) => other.label === address.rival && hasBit(other.passes, pass)))
    );
  };
  return FILTERS.some((name) => address[name]) ? { ...view, fits } : view;
}

/** Any spacing matches any other. @param {string} words */
function patternOf(words) {
  return new RegExp(words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+"), "gi");
}

/** @param {Address} address @param {View} view @returns {Found[]} */
function findSentences(address, view) {
  const [pattern, found] = [view.words && patternOf(view.words), /** @type {Found[]} */ ([])];
  for (const doc of documents) {
    if ((address.doc && doc.id !== address.doc) || (pattern && doc.text.search(pattern) < 0)) continue;
    /** @type {Map<number, Set<Item>>} */
    const hits = new Map();
    for (const item of view.fits ? doc.items : []) {
      if (view.fits?.(doc, item)) hits.set(item.sentence, (hits.get(item.sentence) ?? new Set()).add(item));
    }
    doc.sentences.forEach(([start, end], sentence) => {
      if (view.fits && !hits.has(sentence)) return;
      if (!pattern || doc.text.slice(start, end).search(pattern) >= 0) {
        found.push({ doc, sentence, hits: hits.get(sentence) ?? new Set() });
      }
    });
  }
  return found;
}

/** Annotations are counted as the scores count them: those with one key once. @param {Found[]} found @param {View} view */
function summaryOf(found, view) {
  /** @param {number} count @param {string} noun */
  const some = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
  const keys = new Set(found.flatMap(({ doc, hits }) => [...hits].map((item) => `${item.key} ${doc.id}`)));
  const places = `${some(found.length, "sentence")} of ${some(new Set(found.map(({ doc }) => doc)).size, "document")}`;
  if (!found.length) return "Nothing matches.";
  return view.fits ? `${some(keys.size, "annotation")} in ${places}` : places;
}
