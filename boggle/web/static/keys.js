// A group of buttons is one stop for the Tab key, and other keys move inside it.

/** The button nearest to the point so many pixels below `from`, on another line than it. */
function below(buttons, from, pixels) {
  const start = from.getBoundingClientRect();
  const places = buttons
    .map((button) => [button, button.getBoundingClientRect()])
    .filter(([, box]) => (box.top - start.top) * Math.sign(pixels) > start.height / 2);
  const distance = ([, box]) =>
    1000 * Math.abs(box.top - start.top - pixels) + Math.abs(box.left - start.left);
  return places.sort((a, b) => distance(a) - distance(b))[0]?.[0];
}

export function moveWithKeys(group) {
  group.onkeydown = (event) => {
    const buttons = [...group.querySelectorAll("button")];
    const from = event.target;
    const next = {
      ArrowLeft: () => buttons[buttons.indexOf(from) - 1],
      ArrowRight: () => buttons[buttons.indexOf(from) + 1],
      ArrowUp: () => below(buttons, from, -1),
      ArrowDown: () => below(buttons, from, 1),
      PageUp: () => below(buttons, from, -innerHeight / 2),
      PageDown: () => below(buttons, from, innerHeight / 2),
      Home: () => buttons[0],
      End: () => buttons.at(-1),
    }[event.key]?.();
    if (!next) return;
    event.preventDefault();
    from.tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
  };
}
