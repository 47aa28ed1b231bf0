// A table is sorted by the column whose heading is pressed: numbers with the largest first, and again the other way.

/** @param {HTMLTableCellElement} heading */
function sortBy(heading) {
  const body = /** @type {HTMLTableElement} */ (heading.closest("table")).tBodies[0];
  const order = heading.getAttribute("aria-sort") === "descending" ? "ascending" : "descending";
  const cellOf = (/** @type {HTMLTableRowElement} */ row) => row.cells[heading.cellIndex].textContent ?? "";
  const rows = [...body.rows].sort((one, other) => {
    const difference = parseFloat(cellOf(one) || "-1") - parseFloat(cellOf(other) || "-1");
    return Number.isNaN(difference) ? inNaturalOrder(cellOf(one), cellOf(other)) : difference;
  });
  for (const other of heading.parentElement?.children ?? []) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", order);
  body.append(...(order === "descending" ? rows.reverse() : rows));
}

for (const heading of /** @type {NodeListOf<HTMLTableCellElement>} */ (document.querySelectorAll("figure th"))) heading.addEventListener("click", () => sortBy(heading));
