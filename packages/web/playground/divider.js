// The line between the text and the figure, which can be dragged or moved with the arrow keys.

/** The text's share of the width, or on a narrow screen the figure's of the height, in percent. */
const [LEAST, MOST, STEP] = [15, 85, 5];

/** @type {Record<string, number | undefined>} */
const KEYS = { ArrowLeft: -STEP, ArrowUp: -STEP, ArrowRight: STEP, ArrowDown: STEP };

/** @param {HTMLElement} divider @param {HTMLElement} divided */
export function followDivider(divider, divided) {
  const moveTo = (/** @type {number} */ percent) => {
    const share = Math.min(Math.max(percent, LEAST), MOST);
    divided.style.setProperty("--share", `${share}%`);
    divider.ariaValueNow = share.toFixed();
  };
  divider.onpointerdown = (event) => {
    event.preventDefault();
    divider.setPointerCapture(event.pointerId);
  };
  divider.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (!divider.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = divided.getBoundingClientRect();
    const isLevel = divider.offsetWidth > divider.offsetHeight;
    moveTo(100 * (isLevel ? (clientY - top) / height : (clientX - left) / width));
  };
  divider.onkeydown = ({ key }) => moveTo(Number(divider.ariaValueNow) + (KEYS[key] ?? 0));
}
