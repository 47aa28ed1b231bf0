// The address holds the view, and the view decides which sentences are shown.

/** @typedef {Record<string, string>} Address */
/** @typedef {{pass: number, withGold: boolean, withArcs: boolean, pattern: ?RegExp, counted: ?Set<Item>, fits: ?(item: Item) => boolean}} View */
/** @typedef {{doc: Doc, sentence: number, hits: Set<Item>}} Found */

const FILTERS = ["layer", "type", "role", "status", "min", "max", "changed", "figure"];
/** @type {Record<string, string>} */
const NOUNS = { trigger: "event", entity: "mention", event_argument: "argument", trigger_relation: "relation" };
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

/** A filter with several values has them on separate lines. @param {string | undefined} value */
const valuesOf = (value) => (value ? value.split("\n") : []);
/** @param {Address} address @returns {Figure | undefined} */
const figureOf = (address) => (address.figure ? data.figures[Number(address.figure)] : undefined);

/** @param {Address} address @returns {View} */
function viewOf(address) {
  const [figure, words] = [figureOf(address), (address.q ?? "").trim()];
  const named = data.passes.indexOf(address.pass || (figure?.[1] ?? ""));
  const pass = named < 0 ? data.passes.length - 1 : named;
  const [statuses, types] = [address.status && (STATUS_GROUPS[address.status] ?? [address.status]), valuesOf(address.type)];
  const [min, max] = [Number(address.min || 0), Number(address.max || 1)];
  /** @type {View} */
  const view = {
    pass,
    withGold: data.hasGold && !address.hide_gold,
    withArcs: !address.hide_arcs,
    pattern: words ? patternOf(words, Boolean(address.whole)) : null,
    counted: figure ? new Set(figure[2].map(([doc, item]) => numbered[doc].items[item])) : null,
    fits: null,
  };
  /** @param {?number} confidence */
  const isSureEnough = (confidence) => confidence !== null && confidence >= min && (confidence < max || max === 1);
  /** @param {Item} item */
  const fits = (item) => {
    const status = statusOf(item, view);
    if (!status || (view.counted ? !view.counted.has(item) : status === "removed" && !address.changed)) return false;
    return (
      (!address.layer || item.scoredKind === address.layer) &&
      (!types.length || types.includes(typeOf(item))) &&
      (!address.role || (!isNode(item) && item.label === address.role)) &&
      (!statuses || statuses.includes(status)) &&
      (!(address.min || address.max) || isSureEnough(item.confidences[pass])) &&
      (!address.changed || isChanged(item, pass))
    );
  };
  return FILTERS.some((name) => address[name]) ? { ...view, fits } : view;
}

/** A match may run over the end of a sentence. @param {Doc} doc @param {?RegExp} pattern @returns {number[][]} */
const matchesIn = (doc, pattern) => (pattern ? [...doc.text.matchAll(pattern)].map((match) => [match.index, match.index + match[0].length]) : []);

/** @param {Address} address @param {View} view @returns {Found[]} */
function findSentences(address, view) {
  /** @type {Found[]} */
  const found = [];
  for (const doc of documents) {
    if (address.doc && doc.id !== address.doc) continue;
    const matches = matchesIn(doc, view.pattern);
    if (view.pattern && !matches.length) continue;
    /** @type {Map<number, Set<Item>>} */
    const hits = new Map();
    for (const item of view.fits ? doc.items : []) {
      if (view.fits?.(item)) hits.set(item.sentence, (hits.get(item.sentence) ?? new Set()).add(item));
    }
    let next = 0; // the first match that does not end before the sentence
    doc.sentences.forEach(([start, end], sentence) => {
      while (matches[next]?.[1] <= start) next++;
      const hasWords = !view.pattern || matches[next]?.[0] < end;
      if (hasWords && (!view.fits || hits.has(sentence))) found.push({ doc, sentence, hits: hits.get(sentence) ?? new Set() });
    });
  }
  return found;
}

/** Annotations are counted by kind, and as the scores count them: those with one key once.
 * @param {Found[]} found @param {Address} address @param {View} view */
function summaryOf(found, address, view) {
  const figure = figureOf(address);
  const places = `${some(found.length, "sentence")} of ${some(new Set(found.map(({ doc }) => doc)).size, "document")}`;
  const isNarrowed = ["q", "doc", ...FILTERS].some((name) => address[name] && name !== "figure");
  // An event with a wrong argument is both wrong and missed, and has one label.
  const labels = view.counted && figure && view.counted.size < figure[2].length ? `, at ${some(view.counted.size, "label")}` : "";
  if (figure && !isNarrowed) return figure[2].length ? `${figure[0]}${labels}, in ${places}.` : `${figure[0]}, so there is nothing to show.`;
  if (!found.length) return whyNothing(address, ["q", "doc", ...FILTERS], (other) => findSentences(other, viewOf(other)).length);
  const nouns = new Map(found.flatMap(({ doc, hits }) => [...hits].map((item) => [`${item.key} ${doc.id}`, NOUNS[item.scoredKind] ?? item.scoredKind])));
  const counts = [...[...nouns.values()].reduce(tally, new Map([["event", 0]]))].filter(([, count]) => count).map(([noun, count]) => some(count, noun));
  return (figure ? `${figure[0]}. Of those: ` : "") + (view.fits ? `${counts.join(" and ")} in ${places}` : places);
}

/** Names the filter without which something would match.
 * @param {Address} address @param {string[]} filters @param {(address: Address) => number} count */
function whyNothing(address, filters, count) {
  const name = filters.find((filter) => address[filter] && count({ ...address, [filter]: "" }));
  if (!name) return filters.some((filter) => address[filter]) ? "Nothing matches, even without any one of these filters." : "There is nothing to show.";
  return `Nothing matches “${valuesOf(address[name]).join("” or “")}”${filters.some((other) => address[other] && other !== name) ? " together with the other filters" : ""}.`;
}
