// The view of sentences.

const SENTENCES_A_PAGE = 30;
let drawn = ""; // what the sentences on the page were drawn for

/** Draws sentences into an element, each document's under its heading.
 * @param {HTMLElement} holder @param {Found[]} found @param {Address} address @param {View} view @param {number} width */
function drawSentences(holder, found, address, view, width) {
  const sentences = found.map((each) => new Sentence(each, view, width));
  const heading = (/** @type {Found} */ { doc, sentence }, /** @type {number} */ at) => (doc === found[at - 1]?.doc ? [] : [headingOf(doc, sentence, address, view)]);
  holder.replaceChildren(...found.flatMap((each, at) => [...heading(each, at), sentences[at].element]));
  for (const sentence of sentences) sentence.place();
  for (const sentence of sentences) sentence.draw();
}

/** It leads to the whole document, at this sentence.
 * @param {Doc} doc @param {number} sentence @param {Address} address @param {View} view */
function headingOf(doc, sentence, address, view) {
  const { item = "", hide_gold = "", hide_arcs = "" } = address;
  const [from, pass] = [String(sentence - (sentence % SENTENCES_A_PAGE) || ""), view.pass < data.passes.length - 1 ? data.passes[view.pass] : ""];
  const whole = { view: "Sentences", doc: doc.id, from, at: String(sentence), pass, item, hide_gold, hide_arcs };
  const isEmpty = !doc.items.some((found) => statusOf(found, view));
  const note = isEmpty ? "Nothing was found in this document." : doc.items.some((found) => isChanged(found, view.pass)) ? "Δ changed since the first pass" : "";
  return make("h3", {}, make("a", { href: hashOf(whole) }, doc.id), " ", make("span", { class: "note" }, note));
}

/** Fills a section's links to the page before and the page after.
 * @param {string} section @param {Address} address @param {number} size @param {number} total */
function showPages(section, address, size, total) {
  const from = Number(address.from) || 0;
  byId(section).querySelectorAll(".pages").forEach((pages, number) => {
    /** @param {string} text @param {number} first */
    const turn = (text, first) => {
      const attributes = { href: hashOf({ ...address, from: String(first || ""), open: "", at: "" }), "data-focus": `${text} ${number}` };
      return first >= 0 && first < total ? make("a", attributes, text) : "";
    };
    const range = make("span", { tabindex: -1 }, `${from + 1} to ${Math.min(from + size, total)}`);
    pages.replaceChildren(...(total > size ? [turn("← Earlier", from - size), range, turn("Later →", from + size)] : []));
  });
}

/** @param {Address} address @param {number} [width] */
function showSentences(address, width) {
  const [view, room, wanted] = [viewOf(address), width ?? byId("text").clientWidth - 2, hashOf({ ...address, item: "" })];
  const isAnotherView = !drawn.startsWith(`${wanted} `);
  if (drawn !== `${wanted} ${room}`) {
    const [found, from] = [findSentences(address, view), Number(address.from) || 0];
    drawSentences(byId("text"), found.slice(from, from + SENTENCES_A_PAGE), address, view, room);
    byId("count").textContent = summaryOf(found, address, view);
    showPages("Sentences", address, SENTENCES_A_PAGE, found.length);
  }
  drawn = `${wanted} ${room}`;
  showSelection(address, view);
  const selected = byId("text").querySelector("[aria-pressed=true]");
  if (!isAnotherView) return selected?.scrollIntoView({ block: "nearest" }); // above a phone's panel
  window.scrollTo(0, 0);
  const place = address.at ? byId("text").querySelector(`[data-sentence="${Number(address.at)}"]`) : null;
  place?.classList.add("sought");
  (place ?? selected)?.scrollIntoView({ block: "center" });
}

/** @param {string} name @param {Iterable<string>} values @param {(value: string) => string} titleOf @param {string} group */
function offer(name, values, titleOf = (value) => value, group = "") {
  const select = /** @type {HTMLSelectElement} */ (document.querySelector(`select[name=${name}]`));
  const holder = group ? make("optgroup", { label: group }) : select;
  for (const value of values) holder.append(new Option(titleOf(value), value));
  if (group && holder.children.length) select.append(holder);
  /** @type {HTMLElement} */ (select.parentElement).hidden = select.options.length < 2;
}

function fillSentenceControls() {
  const [kinds, roles, changed, last] = [new Set(), new Set(), new Set(), data.passes.length - 1];
  /** @type {Record<string, Map<string, number>>} */
  const types = { trigger: new Map(), entity: new Map() };
  for (const doc of documents) {
    for (const item of doc.items) {
      kinds.add(item.scoredKind);
      if (isNode(item)) types[item.kind].set(item.label, (types[item.kind].get(item.label) ?? 0) + Number(hasBit(item.passes, last)));
      else roles.add(item.label);
      if (isChanged(item, last)) changed.add(doc.id);
    }
  }
  offer("doc", documents.map((doc) => doc.id), (id) => (changed.has(id) ? `${id} Δ` : id));
  offer("layer", [...kinds].sort(), (kind) => kind.replace("_", " "));
  for (const [counts, group] of /** @type {const} */ ([[types.trigger, "Events"], [types.entity, "Mentions"]])) {
    offer("type", commonest(counts).map(([type]) => type), (type) => `${type} (${counts.get(type)?.toLocaleString("en")})`, group);
  }
  offer("role", [...roles].sort(inNaturalOrder));
  offer("pass", data.passes.slice(0, -1));
}
