// A click may put away what was clicked, such as a dialog. If it was the first of a double click, the
// second must not reach the board or the button that lay beneath.

const DOUBLE_CLICK_MS = 1000;
const DOUBLE_CLICK_PIXELS = 24; // a finger's two taps are not in quite the same place

export function ignoreSecondClicks() {
  let first = null;
  let isIgnoring = false;

  const isSecond = (event) =>
    event.timeStamp - first.timeStamp < DOUBLE_CLICK_MS &&
    Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < DOUBLE_CLICK_PIXELS &&
    !first.target.getClientRects().length;

  function watch(event) {
    if (event.type === "pointerdown") isIgnoring = Boolean(first) && isSecond(event);
    if (event.type === "click" && !event.detail) return; // from the keyboard
    if (isIgnoring) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") first = event;
  }

  for (const type of ["pointerdown", "click"]) addEventListener(type, watch, { capture: true });
}
