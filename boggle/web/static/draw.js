// Draws a solved board and its words.

export const $ = (id) => document.getElementById(id);

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function element(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

/** `handlers` gives the event handlers of a cell's button. */
export function drawBoard(solved, handlers) {
  const rows = solved.board;
  $("tray").style.setProperty("--columns", rows[0].length);
  $("tray").style.setProperty("--shape", rows[0].length / rows.length);
  $("overlay").setAttribute("viewBox", `-0.5 -0.5 ${rows[0].length} ${rows.length}`);
  const buttons = rows.flat().map((tile, cell) =>
    element("button", tile.replace(/^./, (letter) => letter.toUpperCase()), {
      ariaLabel: tile ? null : "blank",
      ariaPressed: false,
      tabIndex: cell ? -1 : 0,
      ...handlers(cell),
    }),
  );
  $("cells").replaceChildren(...buttons);
  $("rules").textContent = solved.rules;
  $("common-choice").hidden = !solved.marks_common;
  $("words").classList.toggle("unmarked", !solved.marks_common);
}

export function drawWords(answer, isWhole) {
  const onlyCommon = $("common").checked && answer.marks_common;
  const words = answer.words.filter((word) => word.common || !onlyCommon);
  const groups = [...Map.groupBy(words, (word) => word.length)].map(([length, alike]) => {
    const group = element("div", "");
    const worth = counted(alike[0].score, "point");
    group.append(element("h2", `${length} letters · ${worth} each · ${counted(alike.length, "word")}`));
    for (const word of alike) group.append(wordButton(answer, word, word === words[0]));
    return group;
  });
  // A cell's shorter list keeps the room of the whole one, or the page would jump under the pointer.
  $("words").style.minHeight = isWhole ? "" : `${$("words").offsetHeight}px`;
  $("words").replaceChildren(...($("hide").checked ? [] : groups));
  $("reveal").hidden = !$("hide").checked;
  const points = words.reduce((sum, word) => sum + word.score, 0);
  const scope = isWhole ? "" : " through this cell";
  $("totals").textContent = `${counted(words.length, "word")}, ${counted(points, "point")}${scope}`;
  drawPath(answer, []);
}

function wordButton(answer, word, isFirst) {
  const draw = () => drawPath(answer, word.path);
  return element("button", word.written.join(" / "), {
    className: word.common ? "common" : "",
    tabIndex: isFirst ? 0 : -1,
    onpointerenter: draw,
    onfocus: draw,
    onclick: draw,
  });
}

function drawPath(answer, path) {
  const lit = new Set(path.map(([row, column]) => row * answer.board[0].length + column));
  [...$("cells").children].forEach((button, cell) => button.classList.toggle("lit", lit.has(cell)));
  $("path").setAttribute("points", path.map(([row, column]) => `${column},${row}`).join(" "));
  const [cy, cx] = path[0] ?? [0, 0];
  for (const [name, value] of Object.entries({ cx, cy, r: path.length ? 0.33 : 0 })) {
    $("start").setAttribute(name, value);
  }
}
