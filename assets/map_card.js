// The card that follows the pointer over the map. The name shows at once; the server sends the rest.
const PAUSE_MS = 40, OFFSET = 18;
const cards = new WeakMap();

function show({ element, pointer, answer }) {
  element.hidden = !pointer;
  if (!pointer) return;
  const known = answer?.cell === pointer.cell ? answer : {};
  for (const [part, text] of Object.entries({ label: known.label ?? pointer.label, value: known.value, notes: known.notes }))
    element.querySelector(`.${part}`).textContent = text ?? "";
  const picture = element.querySelector("img");
  picture.style.visibility = known.picture ? "" : "hidden";
  if (known.picture && picture.src !== known.picture) picture.src = known.picture;
  const beside = (at, size, room) => (at + OFFSET + size < room ? at + OFFSET : Math.max(at - OFFSET - size, 0));
  element.style.left = `${beside(pointer.x, element.offsetWidth, innerWidth)}px`;
  element.style.top = `${beside(pointer.y, element.offsetHeight, innerHeight)}px`;
}

function mount(root) {
  const card = { element: root.querySelector(".card"), listening: new AbortController() };
  const follow = ({ detail }) => {
    if (detail?.cell !== card.pointer?.cell) {
      clearTimeout(card.waiting);
      if (detail) card.waiting = setTimeout(() => card.ask("hovered", detail.cell), PAUSE_MS);
    }
    card.pointer = detail;
    show(card);
  };
  window.addEventListener("ilscreen-hover", follow, { signal: card.listening.signal });
  return card;
}

export default function ({ data, parentElement, setTriggerValue }) {
  if (!cards.has(parentElement)) cards.set(parentElement, mount(parentElement));
  const card = Object.assign(cards.get(parentElement), { ask: setTriggerValue, answer: data.answer });
  // A run of the whole page, as after a click, brings no answer for the cell that she is still on.
  if (card.pointer && !data.answer) card.ask("hovered", card.pointer.cell);
  show(card);
  window.dispatchEvent(new CustomEvent("ilscreen-select", { detail: data.selected }));
  return () => {
    clearTimeout(card.waiting);
    card.listening.abort();
    cards.delete(parentElement);
  };
}
