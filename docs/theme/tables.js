/** @file Where a table has too little room, sets each row as a list of labelled cells. */

{
  const tables = [...document.querySelectorAll("table")];
  for (const table of tables) {
    const headings = [...table.querySelectorAll("th")].map((cell) => cell.textContent ?? "");
    for (const cell of table.querySelectorAll("td")) {
      if (cell.cellIndex && headings[cell.cellIndex])
        cell.dataset.heading = headings[cell.cellIndex];
    }
  }

  // Two lines' worth of text reads badly in a column of two or three words.
  const PROSE_CHARACTERS = 100;
  const NARROW_PIXELS = 150;
  const squeezesProse = (/** @type {HTMLElement} */ cell) =>
    cell.offsetWidth < NARROW_PIXELS && (cell.textContent ?? "").length > PROSE_CHARACTERS;

  let fittedWidth = 0;
  const lacksRoom = (/** @type {HTMLElement} */ table) =>
    table.offsetWidth > Math.ceil(fittedWidth) ||
    [...table.querySelectorAll("td")].some(squeezesProse);

  new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width === fittedWidth) return;
    fittedWidth = contentRect.width;
    // Restyling changes the height that is observed, so it waits for the next frame.
    requestAnimationFrame(() => {
      for (const table of tables) table.classList.remove("stacked");
      for (const table of tables.filter(lacksRoom)) table.classList.add("stacked");
    });
  }).observe(document.querySelector("main") ?? document.body);
}
