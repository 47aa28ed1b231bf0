// Keeps the address, the controls and the sentences in step.

const PAGE_SIZE = 30; // sentences
const PRINT_WIDTH = 660;
const form = /** @type {HTMLFormElement} */ (byId("filters"));
const controls = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);
let address = parseAddress(location.hash);
let drawn = ""; // what the sentences on the page were drawn for

/** @param {Address} next @param {boolean} isStep whether Back should return to the view before it */
function go(next, isStep = true) {
  address = next;
  // A notebook shows the page in a frame that has no address of its own.
  if (location.protocol !== "about:") history[isStep ? "pushState" : "replaceState"](null, "", hashOf(address));
  show();
}

/** @param {Doc} doc @param {number} sentence @param {View} view */
function headingOf(doc, sentence, view) {
  const { pass = "", item = "", hide_gold = "", hide_arcs = "" } = address;
  const whole = { view: "Sentences", doc: doc.id, from: String(sentence - (sentence % PAGE_SIZE) || ""), pass, item, hide_gold, hide_arcs };
  const isEmpty = !doc.items.some((found) => statusOf(found, view));
  const note = isEmpty ? "Nothing was found in this document." : doc.items.some((found) => isChanged(found, view.pass)) ? "Δ changed since the first pass" : "";
  return make("h3", {}, make("a", { href: hashOf(whole) }, doc.id), " ", make("span", { class: "note" }, note));
}

/** @param {View} view @param {number} width */
function showSentences(view, width) {
  const found = findSentences(address, view);
  const from = Number(address.from) || 0;
  const page = found.slice(from, from + PAGE_SIZE);
  const sentences = page.map((each) => new Sentence(each, view, width));
  const pieces = page.flatMap(({ doc, sentence }, at) => [...(doc === page[at - 1]?.doc ? [] : [headingOf(doc, sentence, view)]), sentences[at].element]);
  byId("text").replaceChildren(...pieces);
  for (const sentence of sentences) sentence.place();
  for (const sentence of sentences) sentence.draw();
  byId("count").textContent = summaryOf(found, view);
  /** @param {string} text @param {number} first */
  const turn = (text, first) => (first >= 0 && first < found.length ? make("a", { href: hashOf({ ...address, from: String(first || "") }) }, text) : "");
  const range = found.length > PAGE_SIZE ? `${from + 1} to ${from + page.length}` : "";
  byId("pages").replaceChildren(turn("← Earlier", from - PAGE_SIZE), make("span", {}, range), turn("Later →", from + PAGE_SIZE));
}

/** @param {number} [width] */
function show(width) {
  const sections = [...document.querySelectorAll("section")];
  const current = sections.find((section) => section.id === address.view) ?? sections[0];
  for (const section of sections) section.hidden = section !== current;
  for (const tab of document.querySelectorAll("header nav a")) tab.setAttribute("aria-current", String(tab.textContent === current.id));
  for (const control of controls) {
    if (control.type === "checkbox") control.checked = Boolean(address[control.name]);
    else if (control.value !== (address[control.name] ?? "")) control.value = address[control.name] ?? "";
  }
  byId("rival").textContent = address.rival ? `, taken for ${address.rival}` : "";
  if (current.id !== "Sentences") return;
  const [view, room, wanted] = [viewOf(address), width ?? byId("text").clientWidth - 2, hashOf({ ...address, item: "" })];
  const isAnotherView = !drawn.startsWith(`${wanted} `);
  if (drawn !== `${wanted} ${room}`) showSentences(view, room);
  drawn = `${wanted} ${room}`;
  showSelection(address, view);
  if (isAnotherView) window.scrollTo(0, 0);
  if (isAnotherView) document.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "center" });
}

/** @param {string} name @param {string[]} values @param {(value: string) => string} titleOf */
function offer(name, values, titleOf = (value) => value) {
  const select = /** @type {HTMLSelectElement} */ (form.elements.namedItem(name));
  for (const value of values) select.add(new Option(titleOf(value), value));
  /** @type {HTMLElement} */ (select.parentElement).hidden = !values.length;
}

function fillControls() {
  const [kinds, types, roles, changed] = [new Set(), new Set(), new Set(), new Set()];
  for (const doc of documents) {
    for (const item of doc.items) {
      kinds.add(item.scoredKind);
      (isNode(item) ? types : roles).add(item.label);
      if (isChanged(item, data.passes.length - 1)) changed.add(doc.id);
    }
  }
  offer("doc", documents.map((doc) => doc.id), (id) => (changed.has(id) ? `${id} Δ` : id));
  offer("layer", [...kinds].sort(), (kind) => kind.replace("_", " "));
  offer("type", [...types].sort(inNaturalOrder));
  offer("role", [...roles].sort(inNaturalOrder));
  offer("pass", data.passes.slice(0, -1));
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", (event) => {
  const { name, type, checked, value } = /** @type {HTMLInputElement} */ (event.target);
  const isTypingOn = type !== "checkbox" && type !== "select-one" && Boolean(address[name]);
  go({ ...address, [name]: type === "checkbox" ? (checked ? "1" : "") : value, from: "", item: "", rival: "" }, !isTypingOn);
});
document.addEventListener("click", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  const link = target.closest("a");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    go(parseAddress(link.getAttribute("href") ?? ""));
  } else if (target.dataset.item !== undefined) go({ ...address, item: target.dataset.item }, false);
});
document.addEventListener("keydown", (event) => event.key === "Escape" && address.item && go({ ...address, item: "" }, false));
for (const name of ["popstate", "hashchange", "pageshow"]) {
  window.addEventListener(name, () => {
    address = parseAddress(location.hash);
    show();
  });
}
for (const name of ["resize", "afterprint"]) window.addEventListener(name, () => show());
window.addEventListener("beforeprint", () => show(PRINT_WIDTH));
fillControls();
show();
