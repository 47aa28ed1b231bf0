// Keeps the address, the controls and the views in step.

const PRINT_WIDTH = 660;
const PAUSE = 1000; // milliseconds, after which deleting what was typed begins a new search
let address = parseAddress(location.hash);
let typedAt = 0;

/** @param {Address} next @param {boolean} isStep whether Back should return to the view before it */
function go(next, isStep = true) {
  address = next;
  // A notebook shows the page in a frame that has no address of its own.
  if (location.protocol !== "about:") history[isStep ? "pushState" : "replaceState"](null, "", hashOf(address));
  show();
}

function currentSection() {
  const sections = [...document.querySelectorAll("section")];
  return sections.find((section) => section.id === (address.view || data.opensOn)) ?? sections[0];
}

/** @param {number} [width] */
function show(width) {
  const [current, focused] = [currentSection(), /** @type {?HTMLElement} */ (document.activeElement)];
  const [focus, pages] = [focused?.dataset.focus, focused?.closest(".pages")];
  for (const section of document.querySelectorAll("section")) section.hidden = section !== current;
  for (const tab of document.querySelectorAll("header nav a")) {
    tab.setAttribute("aria-current", String(tab.textContent === current.id));
    tab.setAttribute("href", hashOf({ ...address, view: tab.textContent ?? "", from: "" }));
  }
  for (const control of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("form [name]"))) {
    if (control.type === "checkbox") control.checked = Boolean(address[control.name]);
    else if (control.value !== (address[control.name] ?? "")) control.value = address[control.name] ?? "";
  }
  if (current.id === "Sentences") showSentences(address, width);
  if (current.id === "Events") showEvents(address);
  // What had the focus has been drawn again. The last page has no "Later", and its range takes the focus.
  const again = [.../** @type {NodeListOf<HTMLElement>} */ (current.querySelectorAll("[data-focus]"))].find((own) => own.dataset.focus === focus);
  if (focus) (again ?? pages?.querySelector("span"))?.focus({ preventScroll: true });
}

document.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("input", (event) => {
  const { name, type, checked, value } = /** @type {HTMLInputElement} */ (event.target);
  const before = type === "checkbox" || type === "select-one" ? "" : address[name];
  const isTypingOn = Boolean(before) && (value.startsWith(before) || (before.startsWith(value) && event.timeStamp - typedAt < PAUSE));
  typedAt = event.timeStamp;
  go({ ...address, [name]: type === "checkbox" ? (checked ? "1" : "") : value, from: "", item: "", open: "", at: "" }, !isTypingOn);
});
document.addEventListener("click", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  const href = target.closest("a")?.getAttribute("href") ?? target.dataset.href;
  if (href !== undefined && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    const [before, isInPages] = [currentSection(), target.closest(".pages")];
    go(parseAddress(href));
    if (currentSection().id === "Events" && (isInPages || before !== currentSection())) byId(isInPages ? "total" : "Events").scrollIntoView({ block: "nearest" });
  } else if (target.id === "download") download(address);
  else if (target.closest("#evidence") && target.dataset.item) {
    const [item, ...doc] = target.dataset.item.split(":");
    const sentence = documents.find(({ id }) => id === doc.join(":"))?.items[Number(item)].sentence ?? 0;
    go({ view: "Sentences", doc: doc.join(":"), from: String(sentence - (sentence % SENTENCES_A_PAGE) || ""), item: target.dataset.item });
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
fillSentenceControls();
if (data.tables) fillEventControls();
show();
