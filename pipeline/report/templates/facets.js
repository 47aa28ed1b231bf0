// The counts beside the table. Each is a link that adds its filter, or takes it away again.

const SHOWN_AT_FIRST = 8;
const MOST_SHOWN = 200;

/** @param {Address} address @param {string} facet @param {string} value */
function toggled(address, facet, value) {
  const values = valuesOf(address[facet]);
  const next = values.includes(value) ? values.filter((other) => other !== value) : [...values, value];
  return { ...address, view: "Events", [facet]: next.join("\n"), from: "", open: "" };
}

/** @param {string} facet @param {string} value */
const titleIn = (facet, value) => (facet === "country" ? (data.countries[value] ?? value) : value);

/** Adds up the counts of dates by their first characters. A date that is less exact is left out.
 * @param {Map<string, number>} dates @param {number} length */
function byPeriod(dates, length) {
  /** @type {Map<string, number>} */
  const periods = new Map();
  for (const [date, count] of dates) {
    if (date.length >= length) periods.set(date.slice(0, length), (periods.get(date.slice(0, length)) ?? 0) + count);
  }
  return periods;
}

/** @param {Address} address @param {string} facet @param {string} title @param {Map<string, number>} counts */
function facetOf(address, facet, title, counts) {
  const [chosen, ranked, isOpen] = [valuesOf(address[facet]), commonest(counts), address.more === facet];
  const shown = ranked.filter(([value], rank) => rank < (isOpen ? MOST_SHOWN : SHOWN_AT_FIRST) || chosen.includes(value));
  if (facet === "date") shown.sort((one, other) => inNaturalOrder(other[0], one[0]));
  const links = shown.map(([value, count]) => {
    const attributes = {
      href: hashOf(toggled(address, facet, value)),
      "aria-current": String(chosen.includes(value)),
      "data-focus": `${facet} ${value}`,
      style: `--share: ${(100 * count) / ranked[0][1]}%`,
    };
    return make("a", attributes, make("span", {}, titleIn(facet, value)), " ", make("span", {}, count.toLocaleString("en")));
  });
  const more = make("a", { class: "more", href: hashOf({ ...address, more: isOpen ? "" : facet }), "data-focus": `more ${facet}` }, isOpen ? "Fewer" : "More");
  return ranked.length ? [make("div", { class: "facet", id: `by-${facet}` }, make("h2", {}, title), ...links, ranked.length > SHOWN_AT_FIRST ? more : "")] : [];
}

/** @param {Address} address @param {Filtered} selection */
function showFacets(address, { counts }) {
  byId("facets").replaceChildren(
    ...facetOf(address, "type", "Type", counts.type),
    ...facetOf(address, "who", "Participant", counts.who),
    ...facetOf(address, "country", "Country", counts.country),
    ...facetOf(address, "date", "Month", byPeriod(counts.date, 7)),
  );
  const chips = Object.keys(FACETS).flatMap((facet) =>
    valuesOf(address[facet]).map((value) => make("a", { class: "chip", href: hashOf(toggled(address, facet, value)), title: "Remove this filter" }, `${titleIn(facet, value)} ×`)),
  );
  byId("chosen").replaceChildren(...chips);
  for (const label of byId("marks").querySelectorAll("label")) {
    const mark = label.dataset.mark ?? "";
    /** @type {HTMLElement} */ (label.lastElementChild).textContent = `${(counts.marks.get(mark) ?? 0).toLocaleString("en")} ${mark}`;
  }
  byId("marks").hidden = address.rows === "incidents" || !byId("marks").children.length;
}
