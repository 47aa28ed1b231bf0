// The rows of events and of incidents, and which of them the filters keep. `event_data.py` writes them.

/**
 * @typedef {object} Row
 * @property {number} number
 * @property {number[]} cells each filled cell's column, and then the number of its text
 * @property {string} type
 * @property {string} date its own, or else that of its report
 * @property {boolean} isDated whether the date is its own
 * @property {string} country
 * @property {string} place its name and its country, which together tell it from others
 * @property {number} confidence 1 where there is none
 * @property {string[]} marks such as "negated"
 * @property {[string, string][]} fillers each participant's role and name
 * @property {string[]} names the participants that have proper names
 * @property {number[]} evidence each mention's document, and then its item
 */
/** @typedef {{noun: string, columns: number[], roles: Record<string, number>, rows: Row[], cell: (row: Row, name: string) => string}} Rows */
/** @typedef {{rows: Row[], counts: Record<string, Map<string, number>>}} Filtered */

/** @type {string[]} */
const strings = data.tables?.strings ?? [];
/** The values under which each filter counts a row. @type {Record<string, (row: Row) => string[]>} */
const FACETS = {
  type: (row) => [row.type],
  date: (row) => [row.date],
  country: (row) => [row.country],
  place: (row) => [row.place],
  who: (row) => row.names,
};
const MARKS = ["negated", "possible", "planned", "generic"];
const ROW_FILTERS = ["q", "name", "part", "min", ...Object.keys(FACETS), ...MARKS];
/** @type {Map<string, Rows>} */
const tables = new Map();

/** @param {number[]} cells @param {number | undefined} column */
function textAt(cells, column) {
  for (let at = 0; at < cells.length; at += 2) if (cells[at] === column) return strings[cells[at + 1]];
  return "";
}

/** @param {Address} address @returns {Rows} */
function rowsOf(address) {
  const name = address.rows === "incidents" ? "incidents" : "events";
  const known = tables.get(name);
  if (known) return known;
  /** @type {{columns: number[], roles: Record<string, number>, rows: number[][][]}} */
  const { columns, roles, rows } = data.tables[name];
  const columnOf = new Map(columns.map((text, column) => [strings[text], column]));
  const read = rows.map(([cells, marks, named, evidence], number) => {
    const cell = (/** @type {string} */ title) => textAt(cells, columnOf.get(title));
    const fillers = named.flatMap((role, at) => (at % 2 ? [] : [/** @type {[string, string]} */ ([strings[role], strings[named[at + 1]]])]));
    const [date, country] = [cell("event_date"), cell("event_country")];
    return {
      number, cells, fillers, evidence, country,
      type: cell("event_type"),
      date: date || cell("doc_date") || cell("first_reported"),
      isDated: Boolean(date),
      place: country && `${cell("event_place")} (${country})`,
      confidence: Number(cell("confidence") || 1),
      marks: marks.map((mark) => strings[mark]),
      names: [...new Set(fillers.map((filler) => filler[1]).filter((filler) => /^\p{Lu}\S*(?: .*\p{Lu}\S*| \p{Lu}\S*)?$/u.test(filler)))],
    };
  });
  /** @type {Rows} */
  const table = { noun: name.slice(0, -1), columns, roles, rows: read, cell: (row, title) => textAt(row.cells, columnOf.get(title)) };
  tables.set(name, table);
  return table;
}

/** Returns the rows that pass all filters. A filter's own counts are of the rows that pass all others.
 * @param {Address} address @returns {Filtered} */
function select(address) {
  const table = rowsOf(address);
  const [words, name] = [(address.q ?? "").trim(), (address.name ?? "").trim()];
  const [pattern, namePattern] = [words && patternOf(words, Boolean(address.whole)), name && patternOf(name, true)];
  const [min, hidden] = [Number(address.min || 0), MARKS.filter((mark) => address[mark])];
  const facets = Object.keys(FACETS).map((facet) => ({ facet, of: FACETS[facet], wanted: valuesOf(address[facet]), counts: new Map() }));
  const hasRole = (/** @type {[string, string]} */ filler) => !address.part || filler[0] === address.part;
  /** @param {Row} row @param {string} facet */
  const namesInRole = (row, facet) => (facet === "who" && address.part ? row.names.filter((own) => row.fillers.some((filler) => filler[1] === own && hasRole(filler))) : null);
  const [rows, marks] = [/** @type {Row[]} */ ([]), new Map()];
  for (const row of table.rows) {
    if (row.confidence < min || (pattern && table.cell(row, "sentence").search(pattern) < 0)) continue;
    if ((name || address.part) && !row.fillers.some((filler) => hasRole(filler) && (!namePattern || filler[1].search(namePattern) >= 0))) continue;
    const values = facets.map(({ facet, of }) => namesInRole(row, facet) ?? of(row));
    // A date is chosen by its year or its month too.
    const failed = facets.filter(({ facet, wanted }, at) => wanted.length && !values[at].some((value) => wanted.some((own) => (facet === "date" ? value.startsWith(own) : value === own))));
    if (!failed.length) for (const mark of row.marks) tally(marks, mark);
    if (failed.length > 1 || row.marks.some((mark) => hidden.includes(mark))) continue;
    facets.forEach((own, at) => (!failed.length || failed[0] === own) && values[at].forEach((value) => value && tally(own.counts, value)));
    if (!failed.length) rows.push(row);
  }
  return { rows, counts: { marks, ...Object.fromEntries(facets.map(({ facet, counts }) => [facet, counts])) } };
}

/** Returns the rows as `igi extract` and `igi incidents` write them. @param {Rows} table @param {Row[]} rows */
function asCsv(table, rows) {
  const formulas = new Set(data.tables.formulas);
  const cellOf = (/** @type {number} */ number) => {
    const text = (formulas.has(number) ? "'" : "") + strings[number];
    return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const lines = rows.map(({ cells }) => {
    const line = table.columns.map(() => "");
    for (let at = 0; at < cells.length; at += 2) line[cells[at]] = cellOf(cells[at + 1]);
    return line;
  });
  return `\ufeff${[table.columns.map(cellOf), ...lines].map((line) => `${line.join(",")}\r\n`).join("")}`;
}
