// Keyboard shortcuts, and the sheet that lists them. Those of the terminal viewer are the same here.

import { cycle, nudge } from "./controls.js";
import { $, element } from "./dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PIXELS_A_PRESS = 40;

function press(id) {
  return () => $(id).closest("[data-for][hidden]") || $(id).click();
}

/** Each row is its keys as the sheet shows them, what they do, and the action for each. */
function shortcuts(screen, editor) {
  const either = (less, more, act) => ({ [less]: () => act(-1), [more]: () => act(1) });
  const arrows = (prefix, act) =>
    Object.fromEntries(Object.entries(ARROWS).map(([key, way]) => [prefix + key, () => act(way)]));
  const look = (move) => (amount) => {
    move(amount);
    screen.redraw();
  };
  const zoom = look((way) => screen.view.zoom(1.5 ** way, [0, 0]));
  const turn = look((way) => screen.view.turn(way.map((along) => -along * PIXELS_A_PRESS)));
  const tool = (name) => () => editor.choose(name);
  const highlight = (way) => {
    $("canvas").focus();
    editor.moveHighlight(way);
  };
  const faster = () => nudge("speed", 1);
  return [
    ["Space", "Play or pause", { " ": press("play") }],
    ["1 2 3", "Draw, erase or move", { 1: tool("draw"), 2: tool("erase"), 3: tool("move") }],
    [".", "Step", { ".": press("step") }],
    ["← ↑ ↓ →", "Highlight a cell", arrows("", highlight)],
    ["- +", "Slower or faster", { "-": () => nudge("speed", -1), "+": faster, "=": faster }],
    ["Enter", "Place or remove it", { Enter: () => editor.toggleHighlighted() }],
    ["r", "New random game", { r: press("randomize") }],
    ["Shift ← →", "Arrows pan, or turn a cube", arrows("Shift", turn)],
    ["c", "Clear", { c: press("clear") }],
    ["z x", "Zoom in or out", either("x", "z", zoom)],
    ["k", "Skip to near the ending", { k: press("skip") }],
    ["f", "Fit the board, or find its cells", { f: press("fit") }],
    ["e", "End now", { e: press("end") }],
    ["[ ]", "Peel or restore a layer", either("[", "]", (way) => editor.peel(way))],
    ["p P", "Next or previous palette", either("P", "p", (way) => cycle("palettes", way))],
    ["n", "New board", { n: press("new-board") }],
    ["b B", "Dimmer or brighter", either("b", "B", (way) => nudge("brightness", 10 * way))],
    ["l", "Pattern library", { l: press("browse") }],
    ["v V", "Quieter or louder", either("v", "V", (way) => nudge("volume", 10 * way))],
    ["o", "Open a pattern", { o: press("open") }],
    ["m", "Mute", { m: press("mute") }],
    ["w", "Save the pattern", { w: press("save-rle") }],
    ["s", "Save the settings", { s: press("save-settings") }],
    ["t", "Show or hide the panel", { t: press("more") }],
    ["y Y", "Symmetry of later games", either("Y", "y", (way) => cycle("symmetries", way))],
    ["a", "Add this game to the programme", { a: press("add-game") }],
    ["u U", "Undo or redo; so do Ctrl-Z and Ctrl-Shift-Z", { u: press("undo"), U: press("redo") }],
    ["R", "Replay this game", { R: press("replay") }],
    ["A", "Back to the programme", { A: press("auto") }],
    ["0", "Switch the wall off or on", { 0: press("power") }],
    ["?", "This sheet", { "?": press("help") }],
  ];
}

export function watchKeys(screen, editor) {
  const rows = shortcuts(screen, editor);
  const actions = new Map(rows.flatMap((row) => Object.entries(row[2])));
  for (const [keys, meaning] of rows) {
    const caps = keys.split(" ").map((key) => element("kbd", {}, key));
    $("shortcuts").append(element("div", {}, element("dt", {}, ...caps), element("dd", {}, meaning)));
  }

  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if ($("panel").inert || document.querySelector("dialog[open]")) return;
    if (key === "Escape") return $("canvas").focus();
    // Many keyboards make brackets with AltGr or Option, which arrive as Ctrl and Alt.
    const isBracket = event.altKey && "[]".includes(key);
    const isChord = !isBracket && (event.metaKey || event.ctrlKey || event.altKey);
    if (belongsTo(target, key) || (event.repeat && key === "Enter")) return;
    const plain = key in ARROWS && event.shiftKey ? `Shift${key}` : key;
    const name = isChord ? undoKeyLike(event) : plain;
    const action = actions.get(name) ?? actions.get(name?.toLowerCase());
    if (!action) return;
    event.preventDefault();
    action();
  });

  // After a click, Space should play the game, and not press that button again.
  const returnFocus = ({ detail: clicks, target }) => {
    const isPressed = clicks && target.closest("button, [type=radio], [type=checkbox]");
    if (isPressed && !target.closest("dialog")) $("canvas").focus();
  };
  addEventListener("click", returnFocus, { capture: true });
}

function belongsTo(control, key) {
  if (control.type === "text") return true;
  if (key in ARROWS) return control.matches("input");
  if (key === "Enter") return control !== $("canvas");
  return key === " " && control.matches("button, [type=checkbox]");
}

/** The plain key that does what this chord does, if any. */
function undoKeyLike({ key, shiftKey, altKey }) {
  return altKey ? null : { z: shiftKey ? "U" : "u", y: "U" }[key.toLowerCase()];
}
