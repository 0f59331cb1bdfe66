// The state of the game, in words and numbers.

import { $, grouped, setText } from "./dom.js";
import { showNotices } from "./messages.js";

export function showReadout(state) {
  const edges = state.wrap ? ["wrapping"] : [];
  const where = state.sculpture ? [`${state.target} on ${state.sculpture}`] : [];
  const place = state.playing ? [`${state.playing} of ${state.games} in the programme`] : [];
  const symmetry = (state.origin?.symmetry ?? "none") === "none" ? [] : [state.origin.symmetry];
  setText("summary", [state.shape, ...edges, state.rule, ...where].join(" · "));
  setText("generation", grouped(state.generation));
  setText("live", grouped(state.live));
  setText("dead", grouped(state.cells - state.live));
  setText("rate", state.on === false ? "off" : state.paused ? "paused" : state.rate ? grouped(state.rate) : "–");
  setText("outlook", (state.lit ? [`Game ${state.game}`, ...place, ...symmetry, state.outlook] : symmetry).join(" · "));
  setText("origin", state.origin ? origin(state) : "");
  $("replay").hidden = !state.lit && !state.origin;
  $("choices").hidden = !state.choices;
  setText("chosen", state.choices);
  setText("auto", state.games ? "Back to the programme" : "Back to the settings");
  showNotices(state.notices);
  setText("notes", state.notes?.join("\n") ?? "");

  const home = state.lit && state.atHome !== "on" ? `The wall is ${state.atHome}.` : "";
  $("off").hidden = state.on !== false;
  setText("off-text", state.on ? "" : home.replace(/;.*/, "."));
  setText("at-home", home);
  setText("power", state.on ? "Switch off" : "Switch on");

  const applies = {
    lit: state.lit,
    cube: state.kind === "cube",
    sculpture: state.sculpture,
    simulation: !state.sculpture,
  };
  for (const part of document.querySelectorAll("[data-for]")) part.hidden = !applies[part.dataset.for];
  $("play").setAttribute("aria-label", state.paused ? "Play" : "Pause");
  for (const id of ["step", "skip", "end"]) $(id).disabled = Boolean(state.ending);
  for (const [id, name, keys] of [["undo", "Undo", "Ctrl-Z"], ["redo", "Redo", "Ctrl-Shift-Z"]]) {
    $(id).classList.toggle("idle", !state[id]); // disabled, it would lose the keyboard's focus
    $(id).title = state[id] ? `${name} ${state[id]} (${keys})` : `Nothing to ${id}`;
  }
}

function origin({ origin: { seed, chance, symmetry }, shape, wrap, rule }) {
  const terms = `with chance ${chance} and ${symmetry === "none" ? "no" : symmetry} symmetry`;
  return `This game's seed is ${seed}, ${terms}, on ${wrap ? "wrapping " : ""}${shape} under ${rule}.`;
}
