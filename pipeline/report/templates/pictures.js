// The timeline and the map. A bar, a country and a place each filter the rows.

const MOST_BARS = 72;
const STRAY = 0.03; // the share of the dates at each end that the timeline may leave out, such as those of background
const WORLD = [-170, -80, 360, 140]; // in degrees east and south

/** @param {string} name @param {Address} address @param {string} facet @param {string} value @param {string} title
 * @param {Record<string, string | number>} attributes */
function filterShape(name, address, facet, value, title, attributes) {
  const link = { "data-href": hashOf(toggled(address, facet, value)), "aria-current": String(valuesOf(address[facet]).includes(value)) };
  return make(name, { ...attributes, ...link, "data-value": value }, make("title", {}, title));
}

/** Returns the days, months or years from one date to another, or none if they are too many.
 * @param {string} first @param {string} last @param {number} length of each, as text */
function periodsBetween(first, last, length) {
  const [periods, day] = [/** @type {string[]} */ ([]), new Date(`${first.slice(0, length)}-01-01`.slice(0, 10))];
  while (periods.length <= MOST_BARS && day.toISOString().slice(0, length) <= `${last}-12-31`.slice(0, length)) {
    periods.push(day.toISOString().slice(0, length));
    if (length === 10) day.setUTCDate(day.getUTCDate() + 1);
    else day.setUTCMonth(day.getUTCMonth() + (length === 7 ? 1 : 12));
  }
  return periods.length > MOST_BARS ? [] : periods;
}

/** @param {Address} address @param {Map<string, number>} dates @param {string} noun */
function timelineOf(address, dates, noun) {
  const sorted = [...dates].sort((one, other) => (one[0] < other[0] ? -1 : 1));
  const total = sorted.reduce((sum, [, count]) => sum + count, 0);
  if (!total) return [];
  const dateAt = (/** @type {number} */ share, sum = 0) => sorted.find(([, count]) => (sum += count) >= share * total)?.[0] ?? "";
  const last = dateAt(1 - STRAY);
  const longAgo = String(Math.max(Number(last.slice(0, 4)) - MOST_BARS + 1, 1000));
  const spans = /** @type {const} */ ([[dateAt(STRAY), 10], [dateAt(STRAY), 7], [dateAt(4 * STRAY), 7], [dateAt(STRAY), 4], [longAgo, 4]]);
  const periods = spans.map(([first, length]) => periodsBetween(first, last, length)).find((found) => found.length) ?? [];
  const counts = byPeriod(dates, periods[0].length);
  const [most, step] = [Math.max(1, ...periods.map((period) => counts.get(period) ?? 0)), 480 / Math.max(periods.length, 6)];
  const bars = periods.flatMap((period, at) => {
    const count = counts.get(period) ?? 0;
    const box = { x: at * step + 0.5, width: step * 0.9 - 0.5, y: 150 - Math.max(3, (130 * count) / most), height: Math.max(3, (130 * count) / most) };
    return count ? [filterShape("rect", address, "date", period, `${period}: ${some(count, noun)}`, box)] : [];
  });
  const every = Math.ceil(((periods[0].length + 2) * 8) / step);
  const ticks = periods.flatMap((period, at) => (at % every || at * step > 480 - 7 * period.length ? [] : [make("text", { x: at * step, y: 166 }, period)]));
  const unshown = total - periods.reduce((sum, period) => sum + (counts.get(period) ?? 0), 0);
  const unit = { 10: "day", 7: "month", 4: "year" }[periods[0].length];
  const svg = make("svg", { viewBox: "0 0 480 170", role: "img", "aria-label": `Timeline by ${unit}` }, make("text", { x: 0, y: 12 }, `highest: ${most.toLocaleString("en")}`), ...bars, ...ticks);
  const note = `By its own date, or else its report's.${unshown ? ` Outside this range, or less exact: ${unshown.toLocaleString("en")}.` : ""}`;
  return [make("figure", { id: "timeline" }, make("figcaption", {}, `By ${unit}`), svg, make("p", { class: "note" }, note))];
}

/** Returns the part of the world that holds the points, in the shape of the whole. @param {number[][]} points */
function frameAround(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]).sort((a, b) => a - b));
  const [left, right, top, bottom] = [xs[0], xs[xs.length - 1], ys[0], ys[ys.length - 1]];
  const width = 1.3 * Math.max(right - left, ((bottom - top) * WORLD[2]) / WORLD[3], 25);
  const height = (width * WORLD[3]) / WORLD[2];
  return width > WORLD[2] ? WORLD : [(left + right - width) / 2, (top + bottom - height) / 2, width, height];
}

/** @param {Address} address @param {Rows} table @param {Filtered} selection */
function mapOf(address, table, { counts }) {
  if (!counts.place.size) return [];
  /** @type {Map<string, Row>} */
  const rowAt = new Map();
  for (const row of table.rows) if (!rowAt.has(row.place) && counts.place.has(row.place)) rowAt.set(row.place, row);
  const places = commonest(counts.place).map(([place, count]) => {
    const cell = (/** @type {string} */ name) => table.cell(/** @type {Row} */ (rowAt.get(place)), name);
    return { place, count, point: [Number(cell("longitude")), -Number(cell("latitude"))], precision: cell("place_precision") };
  });
  const [frame, most] = [frameAround(places.map(({ point }) => point)), Math.max(1, ...counts.country.values())];
  const outlines = Object.entries(data.outlines).map(([code, d]) => {
    const count = counts.country.get(code);
    const shade = { d, class: "counted", style: `fill-opacity: ${0.15 + 0.5 * Math.sqrt((count ?? 0) / most)}` };
    return count ? filterShape("path", address, "country", code, `${titleIn("country", code)}: ${some(count, table.noun)}`, shade) : make("path", { d });
  });
  // A whole country is shaded, and needs a dot only if it is too small to have an outline.
  const dotted = places.filter(({ place, precision }) => precision !== "country" || !data.outlines[rowAt.get(place)?.country ?? ""]).slice(0, 1500);
  const dots = dotted.map(({ place, count, point: [cx, cy] }) => {
    const r = (frame[2] / 480) * (1.8 + 6 * Math.sqrt(count / dotted[0].count));
    return filterShape("circle", address, "place", place, `${place}: ${some(count, table.noun)}`, { cx, cy, r });
  });
  const svg = make("svg", { viewBox: frame.join(" "), role: "img", "aria-label": "Map" }, ...outlines, ...dots);
  return [make("figure", { id: "map" }, make("figcaption", {}, "By place"), svg, make("p", { class: "note" }, "Outlines: Natural Earth. Places: GeoNames."))];
}
