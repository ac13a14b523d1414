// The address holds the state: the form writes it, and the page shows what it says.

const FIELDS = ["board", "size", "list", "game"];
const $ = (id) => document.getElementById(id);

let solved = null; // the answer for the whole board
let shown = null; // the same, or the answer for one cell
let keptCell = null;
let latestRequest = 0;

/** Resolves to null if the request fails, or if a later one has overtaken it. */
async function ask(what, parameters) {
  const request = ++latestRequest;
  const answer = await fetch(`api/${what}?${new URLSearchParams(parameters)}`)
    .then((response) => response.json())
    .catch(() => ({ error: "The solver does not answer. Is boggle serve still running?" }));
  if (request !== latestRequest) return null;
  $("error").textContent = answer.error ?? "";
  if (answer.error) $("result").hidden = true;
  return answer.error ? null : answer;
}

function element(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

const formValues = () => Object.fromEntries(FIELDS.map((id) => [id, $(id).value]));
const addressValues = () => Object.fromEntries(new URLSearchParams(location.search));
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function submit() {
  const search = `?${new URLSearchParams(Object.entries(formValues()).filter(([, value]) => value))}`;
  if (search !== location.search) history.pushState(null, "", search);
  showAddress();
}

async function shake() {
  const answer = await ask("shake", formValues());
  if (!answer) return;
  $("board").value = answer.text;
  submit();
}

async function showAddress() {
  const values = { board: "", size: "", list: choices.list, game: "boggle", ...addressValues() };
  if (values.size && ![...$("size").options].some(({ value }) => value === values.size)) {
    $("size").add(new Option(values.size));
  }
  for (const id of FIELDS) $(id).value = values[id];
  if (!values.board) $("result").hidden = true;
  const answer = values.board && (await ask("solve", values));
  if (!answer) return;
  solved = shown = answer;
  keptCell = null;
  drawBoard();
  drawWords();
  $("result").hidden = false;
}

async function showCell(cell) {
  latestRequest++;
  const answer = cell === null ? solved : await ask("solve", { ...addressValues(), cell });
  if (!answer) return;
  shown = answer;
  drawWords();
}

function keepCell(cell) {
  keptCell = cell === keptCell ? null : cell;
  [...$("cells").children].forEach((button, at) => (button.ariaPressed = at === keptCell));
  showCell(keptCell);
}

function drawBoard() {
  const rows = solved.board;
  $("tray").style.setProperty("--columns", rows[0].length);
  $("tray").style.maxWidth = `${Math.min(20, (24 * rows[0].length) / rows.length)}rem`;
  $("overlay").setAttribute("viewBox", `-0.5 -0.5 ${rows[0].length} ${rows.length}`);
  const buttons = rows.flat().map((tile, cell) =>
    element("button", tile.replace(/^./, (letter) => letter.toUpperCase()), {
      ariaLabel: tile ? null : "blank",
      ariaPressed: false,
      tabIndex: cell ? -1 : 0,
      onclick: () => keepCell(cell),
      onpointerenter: (event) => event.pointerType === "mouse" && keptCell === null && showCell(cell),
    }),
  );
  $("cells").replaceChildren(...buttons);
  $("common-choice").hidden = !solved.marks_common;
  $("words").classList.toggle("unmarked", !solved.marks_common);
}

function drawWords() {
  const onlyCommon = $("common").checked && solved.marks_common;
  const words = shown.words.filter((word) => word.common || !onlyCommon);
  const groups = [...Map.groupBy(words, (word) => word.length)].map(([length, alike]) => {
    const group = element("div", "");
    const worth = counted(alike[0].score, "point");
    group.append(element("h2", `${length} letters · ${worth} each · ${counted(alike.length, "word")}`));
    for (const word of alike) group.append(wordButton(word, word === words[0]));
    return group;
  });
  $("words").replaceChildren(...groups);
  const points = words.reduce((sum, word) => sum + word.score, 0);
  const scope = shown === solved ? "" : " through this cell";
  $("totals").textContent = `${counted(words.length, "word")}, ${counted(points, "point")}${scope}`;
  drawPath([]);
}

function wordButton(word, isFirst) {
  const draw = () => drawPath(word.path);
  return element("button", word.written.join(" / "), {
    className: word.common ? "common" : "",
    tabIndex: isFirst ? 0 : -1,
    onpointerenter: draw,
    onfocus: draw,
    onclick: draw,
  });
}

function drawPath(path) {
  const cells = [...$("cells").children];
  const lit = new Set(path.map(([row, column]) => row * solved.board[0].length + column));
  cells.forEach((button, cell) => button.classList.toggle("lit", lit.has(cell)));
  $("path").setAttribute("points", path.map(([row, column]) => `${column},${row}`).join(" "));
  const [cy, cx] = path[0] ?? [0, 0];
  for (const [name, value] of Object.entries({ cx, cy, r: path.length ? 0.33 : 0 })) {
    $("start").setAttribute(name, value);
  }
}

/** The group is one stop for the Tab key, and arrow keys move inside it. */
function moveWithArrows(group, rowLength) {
  group.onkeydown = (event) => {
    const buttons = [...group.querySelectorAll("button")];
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -rowLength(), ArrowDown: rowLength() };
    const next = buttons[buttons.indexOf(event.target) + step[event.key]];
    if (!next) return;
    event.preventDefault();
    event.target.tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
  };
}

const choices = await ask("choices", {});
$("list").append(...choices.lists.map((name) => new Option(name)));

$("form").onsubmit = (event) => {
  event.preventDefault();
  submit();
};
$("board").onkeydown = (event) => {
  if (event.key === "Enter" && !event.shiftKey) $("form").onsubmit(event);
};
$("shake").onclick = shake;
$("size").onchange = () => {
  const [rows, columns] = $("size").value.split("x");
  const outgrown = rows && $("board").value === solved?.text && solved.board.flat().length !== rows * columns;
  if (outgrown) shake();
  else submit();
};
$("list").onchange = $("game").onchange = submit;
$("common").onchange = drawWords;
$("cells").onpointerleave = () => keptCell === null && showCell(null);
moveWithArrows($("cells"), () => solved.board[0].length);
moveWithArrows($("words"), () => 1);
window.onpopstate = showAddress;
showAddress();
