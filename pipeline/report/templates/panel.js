// What is known about the selected annotation.

/** @type {Record<Status, string>} */
const STATUS_WORDS = {
  found: "Predicted",
  right: "Right",
  wrong: "Wrong: the gold lacks it",
  missed: "Missed: only the gold has it",
  removed: "The first pass or the other system has it, and this one does not",
};

/** Offsets as igi's tables and commands count them. @param {string} text @param {number} start @param {number} end */
const offsetsOf = (text, start, end) => [start, end].map((at) => [...text.slice(0, at)].length).join(":");
/** @param {string} text */
const forTheShell = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** @param {Doc} doc @param {Item} item */
function explainCommand(doc, item) {
  const own = offsetsOf(doc.text, item.start, item.end);
  const parent = offsetsOf(doc.text, item.parentStart ?? 0, item.parentEnd ?? 0);
  const question = {
    entity: `--entity ${own} --label=`,
    trigger: `--trigger ${own} --label=`,
    argument: `--trigger ${parent} --argument ${own} --role=`,
    relation: `--relation ${parent} ${own} --label=`,
  }[item.kind];
  return `igi explain ${data.isReport ? "RUN" : "TABLE"} --doc=${forTheShell(doc.id)} ${question}${forTheShell(item.label)}`;
}

/** @param {Doc} doc @param {Item} trigger @param {View} view */
function argumentsOf(doc, trigger, view) {
  const isOwn = (/** @type {Item} */ arc) => arc.parentStart === trigger.start && arc.parentLabel === trigger.label && arc.event === trigger.event;
  return trigger.kind === "trigger" ? doc.items.filter((arc) => arc.kind === "argument" && isOwn(arc) && hasBit(arc.passes, view.pass)) : [];
}

/** @param {Doc} doc @param {Item} item @param {View} view @returns {[string, string | false | undefined][]} */
function factsOf(doc, item, view) {
  const [status, confidence] = [statusOf(item, view), item.confidences[view.pass]];
  const labelsOf = (/** @type {Item[]} */ items) => [...new Set(items.map((other) => other.label))].join(", ");
  const listed = (/** @type {Record<string, string>} */ values) => Object.entries(values).map((pair) => pair.join(": ")).join("; ");
  const rivals = rivalsOf(doc, item);
  const isOnAnotherTrigger = status === "right" && !item.isGold && item.kind === "argument";
  return [
    ["Verdict", status === "found" && !doc.isPredicted ? "Annotated" : status ? STATUS_WORDS[status] : "Not in this pass"],
    ["Note", isOnAnotherTrigger && "The scores ask for its span, role and event type. Its trigger, or its own type, differs from the gold."],
    ["Of", item.parentStart !== null && `${doc.text.slice(item.parentStart, item.parentEnd ?? 0)} (${item.parentLabel})`],
    ...argumentsOf(doc, item, view).map((arc) => /** @type {[string, string]} */ ([arc.label, doc.text.slice(arc.start, arc.end)])),
    ["Confidence", confidence?.toFixed(2)],
    ["Attributes", listed(item.attributes)],
    ["In the gold", view.withGold && (listed(item.goldAttributes) || (status === "wrong" && labelsOf(rivals.filter((other) => other.isGold))))],
    ["Predicted instead", status !== "wrong" && labelsOf(rivals.filter((other) => hasBit(other.passes, view.pass)))],
    ["In the first pass", isChanged(item, view.pass) && (labelsOf([item, ...rivals].filter((other) => hasBit(other.passes, data.firstPass))) || "nothing")],
    ["Made by", data.passes.length > 1 && data.passes.filter((_, pass) => hasBit(item.passes, pass)).join(", ")],
  ];
}

/** @param {Address} address @param {View} view */
function showSelection(address, view) {
  const [number, ...id] = (address.item ?? "").split(":");
  const doc = documents.find((found) => found.id === id.join(":"));
  const item = doc?.items[Number(number)];
  const sameThing = doc?.items.filter((other) => item?.cluster && other.cluster === item.cluster) ?? [];
  const lit = new Set(sameThing.map((other) => `${other.number}:${doc?.id}`));
  for (const label of byId("text").querySelectorAll("button")) {
    label.setAttribute("aria-pressed", String(label.dataset.item === address.item));
    label.classList.toggle("lit", lit.has(label.dataset.item ?? ""));
  }
  byId("panel").hidden = !item;
  if (!doc || !item) return;
  const facts = factsOf(doc, item, view).flatMap(([name, value]) => (value ? [make("dt", {}, name), make("dd", {}, value)] : []));
  const reasons = (view.pass === data.passes.length - 1 ? item.reasons : []).flatMap(([reason, weight]) => [
    make("dt", {}, `${weight > 0 ? "+" : ""}${weight}`),
    make("dd", {}, reason),
  ]);
  byId("selected").replaceChildren(
    make("h3", {}, `${titleOf(item)}: ${doc.text.slice(item.start, item.end)}`),
    make("dl", {}, ...facts),
    ...(reasons.length ? [make("h4", {}, "Why: the largest parts of its score"), make("dl", { class: "reasons" }, ...reasons)] : []),
    make("p", { class: "note" }, "To set it against the best other reading:"),
    make("code", {}, explainCommand(doc, item)),
  );
}
