"use strict";
// Users' text only ever enters the page through textContent and text nodes.
const data = JSON.parse(document.getElementById("data").textContent);
const control = (id) => document.getElementById(id);
const LEVEL_HEIGHT = 15;

function make(name, attributes, ...children) {
  const isSvg = ["svg", "g", "path", "text"].includes(name);
  const element = isSvg ? document.createElementNS("http://www.w3.org/2000/svg", name) : document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

// The rows of the chosen pass, and the gold rows that it missed, each with its status.
function annotations(doc, pass) {
  const keyOf = (row) => JSON.stringify(row.key);
  const keys = (rows) => new Set(rows.map(keyOf));
  const found = keys(doc.passes[pass]);
  const before = pass ? keys(doc.passes[pass - 1]) : found;
  const gold = doc.gold && control("gold").checked ? keys(doc.gold) : null;
  const missed = gold ? doc.gold.filter((row) => !found.has(keyOf(row))) : [];
  return [...doc.passes[pass], ...missed].map((row) => {
    const key = keyOf(row);
    const [kind, label, start, end, parentLabel, parentStart, parentEnd] = row.key;
    const status = !gold ? "plain" : !found.has(key) ? "missed" : gold.has(key) ? "right" : "wrong";
    const style = status + (found.has(key) && !before.has(key) ? " changed" : "");
    const title = row.event ? `${label} (${row.event})` : label;
    return { ...row, kind, label, title, start, end, parentLabel, parentStart, parentEnd, style };
  });
}

// A node inside another gets a box inside that one's. Nodes on the same span, or that cross, share a box.
function boxes(nodes) {
  const groups = [];
  for (const node of nodes.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = groups.at(-1);
    if (!last || node.start >= last.end) groups.push({ start: node.start, end: node.end, nodes: [node], inner: [] });
    else if (node.end > last.end || (node.start === last.start && node.end === last.end)) {
      last.end = node.end;
      last.nodes.push(node);
    } else last.inner.push(node);
  }
  return groups.map((box) => ({ ...box, inner: boxes(box.inner) }));
}

function withInner(outer) {
  return outer.flatMap((box) => [box, ...withInner(box.inner)]);
}

// Rows end with a sentence or a paragraph, but never inside a node or under an arc.
function rowEdges(letters, spans) {
  const covered = new Uint8Array(letters.length + 1);
  for (const [start, end] of spans) covered.fill(1, start + 1, end);
  const edges = [0];
  letters.forEach((letter, at) => {
    const endsSentence = /\s/.test(letter) && /[.!?]/.test(letters[at - 1] ?? "") && at - edges.at(-1) > 20;
    const endsLine = letter === "\n" && (/[\r\n]/.test(letters[at + 1] ?? "") || at - edges.at(-1) > 400);
    if ((endsSentence || endsLine) && !covered[at]) edges.push(at);
  });
  return [...edges, letters.length];
}

// Pointing at a cluster's number lights up all its mentions.
function clusterBadge(cluster) {
  const badge = make("span", { class: "cluster", "data-cluster": cluster });
  const light = (isLit) => {
    for (const other of document.querySelectorAll(`[data-cluster="${cluster}"]`)) {
      other.closest(".node").classList.toggle("lit", isLit);
    }
  };
  badge.addEventListener("mouseenter", () => light(true));
  badge.addEventListener("mouseleave", () => light(false));
  return badge;
}

// An arc to another sentence is written under its first end, since a line would have to cross rows.
function addLinks(nodes, arcs, slice) {
  for (const node of nodes) node.links = [];
  for (const arc of arcs) {
    const isParent = (node) => node.start === arc.parentStart && node.label === arc.parentLabel && node.end === arc.parentEnd;
    const words = `${arc.title} ${arc.start < arc.parentStart ? "↑" : "↓"} ${slice(arc.start, arc.end)}`;
    nodes.find(isParent)?.links.push({ words, style: arc.style });
  }
}

function drawText(start, end, inner, slice) {
  const pieces = inner.flatMap((box, at) => [slice(inner[at - 1]?.end ?? start, box.start), drawBox(box, slice)]);
  return [...pieces, slice(inner.at(-1)?.end ?? start, end)];
}

function drawBox(box, slice) {
  const kind = box.nodes.some((node) => node.kind === "trigger") ? "trigger" : "entity";
  const tags = box.nodes.flatMap((node) => {
    const partial = node.start !== box.start || node.end !== box.end;
    const details = Object.entries(node.attributes).map((pair) => pair.join(": "));
    if (node.confidence !== null) details.push(`confidence ${node.confidence.toFixed(2)}`);
    const label = partial ? `${node.title}: ${slice(node.start, node.end)}` : node.title;
    const tag = make("span", { class: `tag ${node.style}`, title: details.join("\n") }, label);
    if (node.cluster && !node.style.startsWith("missed")) tag.append(clusterBadge(node.cluster));
    return [tag, ...node.links.map((link) => make("span", { class: `link ${link.style}` }, link.words))];
  });
  const words = make("mark", { class: kind }, ...drawText(box.start, box.end, box.inner, slice));
  box.element = make("span", { class: "node" }, words, ...tags);
  return box.element;
}

function drawArcs(words, arcs, rowBoxes) {
  // The nodes of one box have their arcs at different places along it.
  const anchor = (start, end, label) => {
    const fits = (node) => node.start === start && node.end === end && (label === null || node.label === label);
    const box = withInner(rowBoxes).find((found) => found.nodes.some(fits));
    if (!box) return null;
    const share = (box.nodes.findIndex(fits) + 0.5) / box.nodes.length;
    return box.element.offsetLeft + box.element.offsetWidth * share;
  };
  const placed = [];
  const ends = arcs.map((arc) => ({
    arc,
    from: anchor(arc.parentStart, arc.parentEnd, arc.parentLabel),
    to: anchor(arc.start, arc.end, arc.filler),
  }));
  const width = (item) => Math.abs(item.from - item.to);
  for (const item of ends.filter((end) => end.from !== null && end.to !== null).sort((a, b) => width(a) - width(b))) {
    const reach = Math.max(width(item), 6.5 * item.arc.title.length) / 2;
    Object.assign(item, { middle: (item.from + item.to) / 2, reach, level: 1 });
    const crossed = placed.filter((other) => Math.abs(other.middle - item.middle) < other.reach + reach - 1);
    item.level += Math.max(0, ...crossed.map((other) => other.level));
    placed.push(item);
  }
  const base = LEVEL_HEIGHT * Math.max(0, ...placed.map((item) => item.level)) + 8;
  words.style.paddingTop = `${base}px`;
  const shapes = placed.reverse().map(({ arc, from, to, middle, level }) => {
    const top = base - LEVEL_HEIGHT * level;
    const side = to > from ? 1 : -1;
    const [x1, x2] = [from + 4 * side, to - 4 * side];
    return make("g", { class: arc.style },
      make("path", { d: `M${x1},${base} V${top + 5} q0,-5 ${5 * side},-5 H${x2 - 5 * side} q${5 * side},0 ${5 * side},5 V${base - 4}` }),
      make("path", { class: "tip", d: `M${x2 - 3.5},${base - 6} h7 l-3.5,6 z` }),
      make("text", { x: middle, y: top + 3 }, arc.title));
  });
  words.append(make("svg", {}, ...shapes));
}

function show() {
  const doc = data.documents[control("document").selectedIndex];
  const pass = Number(control("pass").value);
  control("pass-name").textContent = data.passes[pass];
  control("text").replaceChildren();
  if (!doc) return;
  const letters = Array.from(doc.text); // offsets count code points, and JavaScript strings do not
  for (const [start, end] of doc.hidden) letters.fill(" ", start, end);
  const slice = (start, end) => letters.slice(start, end).join("").replace(/\s+/g, " ");
  const rows = annotations(doc, pass);
  const nodes = rows.filter((row) => row.parentStart === null);
  const shownArcs = control("arcs").checked ? rows.filter((row) => row.parentStart !== null) : [];
  addLinks(nodes, shownArcs.filter((arc) => arc.is_across), slice);
  const [allBoxes, allArcs] = [boxes(nodes), shownArcs.filter((arc) => !arc.is_across)];
  const arcSpans = allArcs.map((arc) => [Math.min(arc.start, arc.parentStart), Math.max(arc.end, arc.parentEnd)]);
  const edges = rowEdges(letters, [...allBoxes.map((box) => [box.start, box.end]), ...arcSpans]);
  edges.slice(1).forEach((end, index) => {
    const inRow = (item) => edges[index] <= item.start && item.start < end;
    const [rowBoxes, arcs] = [allBoxes.filter(inRow), allArcs.filter(inRow)];
    if (!rowBoxes.length && !slice(edges[index], end).trim()) return;
    const words = make("div", { class: arcs.length ? "words with-arcs" : "words" });
    words.append(...drawText(edges[index], end, rowBoxes, slice));
    control("text").append(make("div", { class: "row" }, words));
    if (arcs.length) drawArcs(words, arcs, rowBoxes);
  });
}

control("document").append(...data.documents.map((doc) => make("option", {}, doc.id)));
control("pass").max = data.passes.length - 1;
control("pass").value = data.passes.length - 1;
control("passes").hidden = data.passes.length < 2;
control("show-gold").hidden = control("legend").hidden = !data.documents[0]?.gold;
for (const id of ["document", "pass", "gold", "arcs"]) control(id).addEventListener("input", show);
show();
