// Puts the viewer together. The module facts.js is not a file: server.py writes it.

import { Controls } from "./controls.js";
import { $ } from "./dom.js";
import { Editor } from "./editor.js";
import { watchKeys } from "./keys.js";
import { Link } from "./link.js";
import { complain, curtain, withdrawComplaints } from "./messages.js";
import { watchNewBoard } from "./new-board.js";
import { watchPanel } from "./panel.js";
import { watchPatterns } from "./patterns.js";
import { watchPointer } from "./pointer.js";
import { showReadout } from "./readout.js";
import { Screen } from "./screen.js";
import { ignoreSecondClicks } from "./second-click.js";
import { Sound } from "./sound.js";

let state = null;

curtain("sculpture", "Preparing the board");
enableControls(false);

const link = new Link({ onOpen, onState, onPicture, onClose });
const screen = new Screen($("canvas"), link);
const editor = new Editor(screen, link);
const controls = new Controls(link);
const sound = new Sound(link);
watchPointer($("canvas"), screen, editor);
watchKeys(screen, editor);
watchNewBoard(link, () => state);
watchPatterns(link, () => state);

watchPanel();
$("rescue").onclick = $("save-rle").onclick;
ignoreSecondClicks();
$("help").onclick = () => $("help-dialog").showModal();
$("fit").onclick = () => {
  if (screen.view.isFitted) findCells();
  screen.view.fit();
  screen.redraw();
};
for (const button of document.querySelectorAll("[data-close]")) {
  button.onclick = () => button.closest("dialog").close();
}

function onOpen() {
  curtain("server");
  withdrawComplaints();
  screen.askAgain();
}

function onState(next, clock) {
  const isOpened = next.openings !== state?.openings;
  state = next;

  const problem = state.problem || (state.shape ? "" : `${state.sculpture} has not answered yet`);
  curtain("sculpture", problem && "Waiting for the sculpture", problem);
  enableControls(!problem);
  $("rescue").hidden = !(problem && state.shape);
  if (!state.shape) return;
  showReadout(state);
  controls.show(state);
  sound.follow(state, clock);
  const isNewBoard = state.board !== screen.board?.board;
  if (isNewBoard || isOpened) {
    screen.setBoard(state); // with the whole board in sight, and no layer peeled
    editor.reset(isNewBoard);
    findCells();
  }
}

/** Close in on the live cells, if they would be a speck. */
async function findCells() {
  const { view } = screen;
  const box = await link.ask({ do: "where" }).catch(complain);
  if (box && view === screen.view && view.isFitted) view.frame(box);
  screen.redraw();
}

function onPicture(picture) {
  screen.take(picture);
  editor.highlight(screen.cursor);
}

function onClose(isRefused) {
  if (isRefused) curtain("server", "hexlife has stopped", "Start it again in the terminal, and it opens a new tab.");
  else curtain("server", "Reconnecting");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  enableControls(false);
  sound.follow(null);
}

function enableControls(isOn) {
  for (const part of document.querySelectorAll("footer, aside, #layers")) part.inert = !isOn;
}
