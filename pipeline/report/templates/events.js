// The view of events: their table, and each row's evidence.

const ROWS_A_PAGE = 50;
const MOST_EVIDENCE = 300; // sentences
/** What each heading sorts by. @type {Record<string, (row: Row, table: Rows) => string | number>} */
const SORTS = {
  Type: (row) => row.type,
  Date: (row) => row.date,
  Place: (row) => row.country + row.place,
  Killed: (row, table) => Number(table.cell(row, "killed") || -1),
  Injured: (row, table) => Number(table.cell(row, "injured") || -1),
  Mentions: (row) => row.evidence.length,
  Confidence: (row) => row.confidence,
};
/** @type {{key: string, selection: Filtered} | undefined} */
let latest;

/** Returns the filtered and sorted rows. Turning a page or opening a row does not find them again. @param {Address} address */
function selectionOf(address) {
  const key = hashOf({ ...address, from: "", open: "", more: "" });
  if (latest?.key === key) return latest.selection;
  const [selection, table, heading] = [select(address), rowsOf(address), (address.sort ?? "").replace(/^-/, "")];
  if (Object.hasOwn(SORTS, heading)) {
    const [sign, keyed] = [address.sort[0] === "-" ? -1 : 1, selection.rows.map((row) => ({ row, by: SORTS[heading](row, table) }))];
    selection.rows = keyed.sort((a, b) => sign * (a.by < b.by ? -1 : a.by > b.by ? 1 : 0)).map(({ row }) => row);
  }
  latest = { key, selection };
  return selection;
}

/** Returns the table's columns, each with the function that fills it. @param {Address} address @param {Rows} table */
function columnsOf(address, table) {
  /** @param {string} name */
  const figure = (name) => (/** @type {Row} */ row) => [`${table.cell(row, `${name}_qualifier`)} ${table.cell(row, name)}`.trim()];
  const has = (/** @type {(row: Row) => unknown} */ value) => table.rows.some(value);
  /** @type {[string, boolean, (row: Row) => (Node | string)[]][]} */
  const columns = [
    ["Type", true, (row) => [evidenceLink(address, row), ...row.marks.map((mark) => make("span", { class: "mark" }, mark)), make("div", { class: "note" }, table.cell(row, "trigger"))]],
    ["Roles", true, (row) => Object.entries(table.roles).flatMap(([role, column]) => roleOf(role, textAt(row.cells, column)))],
    ["Date", has((row) => row.date), (row) => [row.isDated || !row.date ? row.date : make("span", { class: "note" }, `reported ${row.date}`)]],
    ["Place", has((row) => row.place), (row) => [[...new Set([table.cell(row, "event_place"), titleIn("country", row.country)])].filter(Boolean).join(", ")]],
    ["Killed", table.noun === "incident", figure("killed")],
    ["Injured", table.noun === "incident", figure("injured")],
    ["Mentions", table.noun === "incident", (row) => [table.cell(row, "mentions")]],
    ["Confidence", has((row) => row.confidence < 1), (row) => [row.confidence.toFixed(2)]],
  ];
  return columns.filter(([, isShown]) => isShown);
}

/** @param {string} role @param {string} text */
const roleOf = (role, text) => (text ? [make("span", { class: "filler" }, make("span", { class: "note" }, `${role}: `), text), " "] : []);

/** @param {Address} address @param {Row} row */
function evidenceLink(address, row) {
  const isOpen = address.open === String(row.number);
  const attributes = { href: hashOf({ ...address, open: isOpen ? "" : String(row.number) }), "aria-expanded": String(isOpen), "data-focus": `row ${row.number}` };
  return make("a", { ...attributes, title: "Show its sentences" }, row.type);
}

/** Returns the sentences of a row's mentions, with those mentions and their arguments marked. @param {Row} row @param {View} view */
function evidenceOf({ evidence }, view) {
  /** @type {Map<string, Found>} */
  const found = new Map();
  for (let at = 0; at < evidence.length; at += 2) {
    const doc = numbered[evidence[at]];
    const trigger = doc.items[evidence[at + 1]];
    const key = `${evidence[at]} ${trigger.sentence}`;
    const own = found.get(key) ?? { doc, sentence: trigger.sentence, hits: new Set() };
    for (const item of [trigger, ...argumentsOf(doc, trigger, view)]) own.hits.add(item);
    found.set(key, own);
  }
  return [...found.values()];
}

/** @param {Address} address @param {Rows} table @param {Row[]} rows */
function showRows(address, table, rows) {
  const [columns, [head, body]] = [columnsOf(address, table), byId("rows").children];
  const headings = columns.map(([title]) => {
    const order = address.sort === title ? "ascending" : address.sort === `-${title}` ? "descending" : "none";
    const link = { href: hashOf({ ...address, sort: order === "descending" ? title : `-${title}`, from: "" }), "data-focus": `sort ${title}` };
    return make("th", { "aria-sort": order }, title in SORTS ? make("a", link, title) : title);
  });
  head.replaceChildren(make("tr", {}, ...headings));
  const [holder, open] = [make("div", { id: "evidence" }), rows.find((row) => String(row.number) === address.open)];
  body.replaceChildren(
    ...rows.flatMap((row) => [
      make("tr", { class: row.marks.length ? "row unreal" : "row" }, ...columns.map(([title, , cellOf]) => make("td", { "data-title": title }, ...cellOf(row)))),
      ...(row === open ? [make("tr", {}, make("td", { colspan: columns.length }, holder))] : []),
    ]),
  );
  if (!open) return;
  const view = viewOf({ q: address.q, whole: address.whole });
  const found = evidenceOf(open, view);
  drawSentences(holder, found.slice(0, MOST_EVIDENCE), {}, view, holder.clientWidth - 2);
  if (found.length > MOST_EVIDENCE) holder.append(make("p", { class: "note" }, `The download lists the other ${found.length - MOST_EVIDENCE} sentences under sources.`));
}

/** @param {Address} address */
function showEvents(address) {
  const [table, selection, from] = [rowsOf(address), selectionOf(address), Number(address.from) || 0];
  const { rows, counts } = selection;
  const all = rows.length < table.rows.length ? ` of ${table.rows.length.toLocaleString("en")}` : "";
  byId("total").textContent = rows.length ? some(rows.length, table.noun) + all : whyNothing(address, ROW_FILTERS, (other) => select(other).rows.length);
  showFacets(address, selection);
  byId("pictures").replaceChildren(...timelineOf(address, counts.date, table.noun), ...mapOf(address, table, selection));
  showRows(address, table, rows.slice(from, from + ROWS_A_PAGE));
  showPages("Events", address, ROWS_A_PAGE, rows.length);
}

/** @param {Address} address */
function download(address) {
  const table = rowsOf(address);
  const url = URL.createObjectURL(new Blob([asCsv(table, selectionOf(address).rows)], { type: "text/csv" }));
  make("a", { href: url, download: `${table.noun}s.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

function fillEventControls() {
  const { rows } = rowsOf({});
  offer("part", [...new Set(rows.flatMap((row) => row.fillers.map(([role]) => role)))].sort(inNaturalOrder));
  const switches = MARKS.filter((mark) => rows.some((row) => row.marks.includes(mark))).map((mark) =>
    make("label", { "data-mark": mark }, make("input", { name: mark, type: "checkbox" }), " Leave out ", make("span", {})),
  );
  byId("marks").replaceChildren(...switches);
}
