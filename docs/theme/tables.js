/** @file Where a table is wider than the page, sets each row as a list of labelled cells. */

{
  const tables = [...document.querySelectorAll("table")];
  for (const table of tables) {
    const headings = [...table.querySelectorAll("th")].map((cell) => cell.textContent ?? "");
    for (const cell of table.querySelectorAll("td")) {
      if (cell.cellIndex && headings[cell.cellIndex])
        cell.dataset.heading = headings[cell.cellIndex];
    }
  }

  let fittedWidth = 0;
  new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width === fittedWidth) return;
    fittedWidth = contentRect.width;
    // Restyling changes the height that is observed, so it waits for the next frame.
    requestAnimationFrame(() => {
      for (const table of tables) table.classList.remove("stacked");
      const wide = tables.filter((table) => table.offsetWidth > Math.ceil(fittedWidth));
      for (const table of wide) table.classList.add("stacked");
    });
  }).observe(document.querySelector("main") ?? document.body);
}
