// The address holds what the user has chosen: the form writes it, and the page shows what it says.
// A size or a game that is not in the address follows the board, or the other of the two.

import { $, drawBoard, drawWords } from "./draw.js";
import { moveWithKeys } from "./keys.js";

const PATIENCE_MS = 250;

let solved = null; // the answer for the whole board, with the `question` that it answers
let shown = null; // the same, or the answer for one of its cells
let keptCell = null;
let shakenText = null; // the board, unless the user has typed another since
// Each kind of request is overtaken only by a later one of its own kind.
const latest = { board: 0, cell: 0 };

const chosen = () => Object.fromEntries(new URLSearchParams(location.search));
const filled = (values) => new URLSearchParams(Object.entries(values).filter(([, v]) => v !== ""));

/** Resolves to null if a later request has overtaken it. */
async function ask(kind, what, parameters) {
  const request = ++latest[kind];
  const isLatest = () => request === latest[kind];
  const timer = kind === "board" && setTimeout(() => ($("waiting").hidden = !isLatest()), PATIENCE_MS);
  const answer = await fetch(`api/${what}?${filled(parameters)}`)
    .then((response) => response.json())
    .catch(() => ({ error: "The solver does not answer. Is boggle serve still running?" }));
  clearTimeout(timer);
  if (!isLatest()) return null;
  if (kind === "board") $("waiting").hidden = true;
  if (kind === "board" || answer.error) $("error").textContent = answer.error ?? "";
  return answer;
}

function choose(changes, { replace = false } = {}) {
  const search = `?${filled({ ...chosen(), ...changes })}`;
  if (search !== location.search) history[replace ? "replaceState" : "pushState"](null, "", search);
}

async function solveTyped() {
  choose({ board: $("board").value });
  const answer = await showAddress();
  if (answer?.fits_other_size) {
    choose({ size: "" }, { replace: true });
    showAddress();
  }
}

async function shake() {
  const answer = await ask("board", "shake", { ...chosen(), board: "" });
  if (!answer?.text) return;
  shakenText = answer.text;
  choose({ board: answer.text });
  showAddress();
}

/** A shaken board is shaken anew at another size. A typed one is never replaced. */
function changeSizeOrGame(field) {
  const board = $("board").value;
  choose({ [field]: $(field).value, board });
  const resizes = field === "size" || !chosen().size;
  if (resizes && (!board || board === shakenText)) shake();
  else showAddress();
}

function showForm(values) {
  if (values.size && ![...$("size").options].some(({ value }) => value === values.size)) {
    $("size").add(new Option(values.size));
  }
  for (const id of ["size", "game", "list", "alphabet"]) $(id).value = values[id] ?? "";
}

async function showAddress() {
  const question = { list: choices.list, ...chosen() };
  $("board").value = question.board ?? "";
  $("hide").checked = Boolean(question.hide);
  showForm(question);
  if (!question.board) {
    latest.board++;
    $("result").hidden = $("waiting").hidden = true;
    return null;
  }
  $("result").ariaBusy = true;
  const answer = await ask("board", "solve", question);
  if (!answer) return null;
  $("result").ariaBusy = false;
  $("result").hidden = Boolean(answer.error);
  if (answer.error) return answer;

  solved = shown = { ...answer, question };
  keptCell = null;
  latest.cell++;
  showForm({ ...question, size: answer.size, game: answer.game });
  drawBoard(solved, (cell) => ({
    onclick: () => keepCell(cell),
    onpointerenter: (event) => event.pointerType === "mouse" && keptCell === null && showCell(cell),
  }));
  drawWords(solved, true);
  return answer;
}

async function showCell(cell) {
  latest.cell++;
  const isWhole = cell === null || $("hide").checked;
  const answer = isWhole ? solved : await ask("cell", "solve", { ...solved.question, cell });
  if (!answer || answer.error || answer === shown) return;
  shown = answer;
  drawWords(shown, isWhole);
}

function keepCell(cell) {
  keptCell = cell === keptCell ? null : cell;
  [...$("cells").children].forEach((button, at) => (button.ariaPressed = at === keptCell));
  showCell(keptCell);
}

function hideWords(hide) {
  $("hide").checked = hide;
  choose({ hide: hide ? "yes" : "" }, { replace: true });
  keepCell(null);
  drawWords(solved, true);
}

const choices = await ask("board", "choices", {});
$("list").append(...choices.lists.map(([name, label]) => new Option(label, name)));
$("alphabet").append(...choices.alphabets.map(([name, label]) => new Option(label, name)));

$("form").onsubmit = (event) => {
  event.preventDefault();
  solveTyped();
};
$("board").onkeydown = (event) => {
  if (event.key === "Enter" && !event.shiftKey) $("form").onsubmit(event);
};
$("shake").onclick = shake;
for (const field of ["size", "game"]) $(field).onchange = () => changeSizeOrGame(field);
for (const field of ["list", "alphabet"]) {
  $(field).onchange = () => {
    choose({ [field]: $(field).value });
    solveTyped();
  };
}
$("common").onchange = () => drawWords(shown, shown === solved);
$("hide").onchange = () => hideWords($("hide").checked);
$("reveal").onclick = () => hideWords(false);
$("cells").onpointerleave = () => keptCell === null && showCell(null);
$("result").onkeydown = (event) => {
  if (event.key === "Escape") keepCell(null);
};
moveWithKeys($("cells"));
moveWithKeys($("words"));
window.onpopstate = showAddress;
showAddress();
