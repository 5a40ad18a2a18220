// The cation × anion map, on a canvas so that three million cells zoom smoothly.
// Its data come from core/figures/screen_map.py. Axis 0 (x) holds the cations, axis 1 (y) the anions.
const FADED = 128, FADED_ALPHA = 70, LABEL_PITCH = 11, FEWEST_CELLS = 6, LABEL_ROOM = 72;
const MARGIN = { left: 78, right: 104, top: 84, bottom: 72 };
const maps = new WeakMap();

function decode(bytes) {
  const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(0);
  const header = JSON.parse(new TextDecoder().decode(bytes.subarray(4, 4 + length)));
  const cells = bytes.subarray(4 + length);
  const [columns, rows] = header.axes.map((axis) => axis.labels.length);
  const palette = new Uint8ClampedArray(4 * 256);
  header.colours.forEach((colour, level) => {
    const rgb = colour.map((part) => 255 * part);
    palette.set([...rgb, 255], 4 * (level + 1));
    palette.set([...rgb, FADED_ALPHA], 4 * (level + 1 + FADED));
  });
  const pixels = new ImageData(columns, rows);
  const [from, to] = [palette, pixels.data].map((array) => new Uint32Array(array.buffer));
  for (let x = 0; x < columns; x++) for (let y = 0; y < rows; y++) to[y * columns + x] = from[cells[x * rows + y]];
  const image = new OffscreenCanvas(columns, rows);
  image.getContext("2d").putImageData(pixels, 0, 0);
  return { ...header, cells, image, sizes: [columns, rows] };
}

// Converts between cells and pixels along each axis, for the part of the map that is in view.
function frame(map, width, height) {
  const starts = [MARGIN.left, MARGIN.top], ends = [width - MARGIN.right, height - MARGIN.bottom];
  return map.view.map(([first, last], axis) => {
    const start = starts[axis], end = ends[axis], pitch = (end - start) / (last - first);
    return {
      start, end, pitch, first, last,
      pixel: (cell) => start + (cell - first) * pitch,
      cell: (pixel) => first + (pixel - start) / pitch,
      visible: () => Array.from({ length: Math.ceil(last) - Math.floor(first) }, (_, n) => Math.floor(first) + n),
    };
  });
}

function bands(map, axis, along) {
  return map.data.axes[axis].bands.map(([first, name], n, all) => {
    const last = all[n + 1]?.[0] ?? map.data.sizes[axis];
    const from = Math.max(along.pixel(first), along.start), to = Math.min(along.pixel(last), along.end);
    // However few her own ions are, their band can be seen and clicked.
    const own = name === map.data.own && to > from;
    return { name, first, last, to, own, from: own ? Math.min(from, to - 10) : from };
  }).filter((band) => band.to > band.from);
}

function pen(context, theme) {
  return {
    text(words, x, y, align, { size = 12, weight = 400, colour = theme.ink, room = Infinity } = {}) {
      Object.assign(context, { font: `${weight} ${size}px ${theme.font}`, textAlign: align, textBaseline: "middle", fillStyle: colour });
      // A name is squeezed a little before it is cut.
      while (context.measureText(words).width > 1.25 * room) words = `${words.slice(0, -2)}…`;
      context.fillText(words, x, y, Math.min(room, 1e4));
      return context.measureText(words).width;
    },
    line(x0, y0, x1, y1, colour, lineWidth = 1) {
      Object.assign(context, { strokeStyle: colour, lineWidth }).beginPath();
      context.moveTo(x0, y0);
      context.lineTo(x1, y1);
      context.stroke();
    },
    dot(x, y, radius) {
      Object.assign(context, { fillStyle: "#101820", strokeStyle: "#fff", lineWidth: radius / 2.5 }).beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fill();
      if (radius > 1.5) context.stroke();
    },
  };
}

function drawCells(map, context, [x, y], { line, dot }) {
  const { data, theme } = map, rows = data.sizes[1], pitch = Math.min(x.pitch, y.pitch);
  context.save();
  context.beginPath();
  context.rect(x.start, y.start, x.end - x.start, y.end - y.start);
  context.clip();
  Object.assign(context, { imageSmoothingEnabled: pitch < 1, imageSmoothingQuality: "medium" });
  context.drawImage(data.image, x.first, y.first, x.last - x.first, y.last - y.first, x.start, y.start, x.end - x.start, y.end - y.start);
  if (pitch >= 8) {
    for (const column of x.visible()) {
      line(x.pixel(column), y.start, x.pixel(column), y.end, theme.paper, 0.5);
      for (const row of y.visible().filter((row) => data.cells[column * rows + row] > FADED))
        line(x.pixel(column + 0.2), y.pixel(row + 0.8), x.pixel(column + 0.8), y.pixel(row + 0.2), theme.grey);
    }
    for (const row of y.visible()) line(x.start, y.pixel(row), x.end, y.pixel(row), theme.paper, 0.5);
  }
  const gap = pitch >= 8 ? 2.5 : 1;
  for (const { first } of bands(map, 0, x).slice(1)) line(x.pixel(first), y.start, x.pixel(first), y.end, theme.paper, gap);
  for (const { first } of bands(map, 1, y).slice(1)) line(x.start, y.pixel(first), x.end, y.pixel(first), theme.paper, gap);
  const radius = Math.min(Math.max(pitch / 6, 0.7), 4);
  for (const cell of data.measured) dot(x.pixel(Math.floor(cell / rows) + 0.5), y.pixel((cell % rows) + 0.5), radius);
  for (const [at, lineWidth] of [[map.selected, 2.5], [map.hovered, 1.5]].filter(([at]) => at)) {
    const [width, height] = [Math.max(x.pitch, 9), Math.max(y.pitch, 9)];
    Object.assign(context, { strokeStyle: theme.ink, lineWidth });
    context.strokeRect(x.pixel(at[0] + 0.5) - width / 2, y.pixel(at[1] + 0.5) - height / 2, width, height);
  }
  context.restore();
}

function drawAxes(map, context, frames, { text, line }) {
  const [x, y] = frames, { grey } = map.theme;
  frames.forEach((along, axis) => {
    if (along.pitch < LABEL_PITCH) return;
    for (const cell of along.visible()) {
      const label = map.data.axes[axis].labels[cell], at = along.pixel(cell + 0.5);
      if (at < along.start || at > along.end) continue;
      context.save();
      context.translate(...(axis ? [x.start - 5, at] : [at + 2, y.end + 6]));
      context.rotate(axis ? 0 : -Math.PI / 3);
      const look = { size: along.pitch > 15 ? 13 : 12, weight: map.hovered?.[axis] === cell ? 700 : 400 };
      text(label, 0, 0, "right", { ...look, room: LABEL_ROOM });
      context.restore();
    }
  });
  const counted = (along, ions) => `${Math.round(along.last - along.first).toLocaleString("en")} ${ions}`;
  if (x.pitch < LABEL_PITCH)
    text(`${counted(x, "cations")}, by family and chain length. Zoom in for their names.`, (x.start + x.end) / 2, y.end + 20, "center", { size: 14 });
  if (y.pitch < LABEL_PITCH) text(counted(y, "anions"), x.start - 5, (y.start + y.end) / 2, "right", { size: 14 });

  // Her own ions and the widest families are named first; above the map, a name may move up a line to find room.
  frames.forEach((along, axis) => {
    const taken = axis ? [[]] : [[], []];
    for (const { name, from, to } of bands(map, axis, along).sort((a, b) => b.own - a.own || b.to - b.from - (a.to - a.from))) {
      context.font = `12px ${map.theme.font}`;
      const middle = (from + to) / 2, half = axis ? 5.5 : context.measureText(name).width / 2 + 3;
      const tier = taken.findIndex((spans) => spans.every(([a, b]) => middle + half <= a || middle - half >= b));
      taken[tier]?.push([middle - half, middle + half]);
      if (axis) line(x.end + 4, from + 1, x.end + 4, to - 1, grey, 2);
      else line(from + 1, y.start - 4, to - 1, y.start - 4, grey, 2);
      if (tier >= 0) text(name, ...(axis ? [x.end + 9, middle, "left"] : [middle, y.start - 13 - 13 * tier, "center"]));
    }
  });
}

function drawLegend({ data, theme }, context, width, { text, line, dot }) {
  text(data.title, 0, 12, "left", { size: 19, weight: 650 });
  let next = 6;
  if (data.measured.length) {
    dot(next, 35, 3);
    next += 26 + text("measured", next + 9, 35, "left", { size: 13 });
  }
  if (data.faded) {
    context.fillStyle = `${theme.grey}40`;
    context.fillRect(next - 6, 29, 12, 12);
    line(next - 4, 39, next + 4, 31, theme.grey);
    text("faded: outside the model's domain", next + 11, 35, "left", { size: 13 });
  }
  const length = Math.min(280, width / 3), left = width - MARGIN.right - length, step = length / data.colours.length;
  data.colours.forEach((colour, level) => {
    context.fillStyle = `rgb(${colour.map((part) => 255 * part)})`;
    context.fillRect(left + level * step, 6, step + 1, 14);
  });
  for (const [position, label, marked] of data.ticks) {
    const at = left + position * length;
    line(at, marked ? 2 : 20, at, 25, marked ? theme.ink : theme.grey, marked ? 2 : 1);
    text(label, at, 34, "center", { size: 14, weight: marked ? 700 : 400 });
  }
}

function draw(map, canvas, width, height, scale) {
  Object.assign(canvas, { width: width * scale, height: height * scale });
  const context = canvas.getContext("2d"), tools = pen(context, map.theme), frames = frame(map, width, height);
  context.scale(scale, scale);
  drawCells(map, context, frames, tools);
  drawAxes(map, context, frames, tools);
  drawLegend(map, context, width, tools);
}

function savePicture(map) {
  const [drawn, slide] = [0, 1].map(() => Object.assign(document.createElement("canvas"), { width: 1920, height: 1080 }));
  draw({ ...map, hovered: null, selected: null }, drawn, 1040, 570, 1.8);
  const context = Object.assign(slide.getContext("2d"), { fillStyle: map.theme.paper });
  context.fillRect(0, 0, slide.width, slide.height);
  context.drawImage(drawn, 24, 27);
  Object.assign(document.createElement("a"), { href: slide.toDataURL(), download: "map.png" }).click();
}

function mount(root) {
  const canvas = root.querySelector("canvas"), map = { canvas, listening: new AbortController() };
  const frames = () => frame(map, canvas.clientWidth, canvas.clientHeight);
  map.redraw = () => {
    cancelAnimationFrame(map.pending);
    map.pending = requestAnimationFrame(() => {
      if (canvas.clientWidth) draw(map, canvas, canvas.clientWidth, canvas.clientHeight, Math.max(devicePixelRatio, 2));
      canvas.dataset.view = JSON.stringify(map.view);
    });
  };
  const look = (axis, first, span) => {
    const size = map.data.sizes[axis], width = Math.min(Math.max(span, FEWEST_CELLS), size);
    const start = Math.min(Math.max(first, 0), size - width);
    map.view[axis] = [start, start + width];
    map.redraw();
  };
  // The axis with the thinner cells zooms in first and out last, so that both sets of names arrive together.
  const zoom = (factor, pixels) => frames().forEach((along, axis, both) => {
    const other = both[1 - axis], whole = other.last - other.first >= map.data.sizes[1 - axis];
    const waits = factor < 1 ? along.pitch > 1.5 * other.pitch : along.pitch < other.pitch / 1.5 && !whole;
    const fixed = pixels ? along.cell(pixels[axis]) : (along.first + along.last) / 2;
    const span = along.last - along.first, next = Math.max(span * factor, Math.min(span, FEWEST_CELLS));
    if (!waits) look(axis, fixed - ((fixed - along.first) * next) / span, next);
  });
  const reset = () => map.data.sizes.forEach((size, axis) => look(axis, 0, size));
  const pixels = (event) => [event.offsetX, event.offsetY];
  const cellAt = (event) => {
    const at = pixels(event), both = frames();
    const inside = both.every((along, axis) => at[axis] >= along.start && at[axis] < along.end);
    return inside ? both.map((along, axis) => Math.floor(along.cell(at[axis]))) : null;
  };
  const bandAt = (event) => {
    const at = pixels(event), both = frames(), above = at[1] < MARGIN.top && at[1] > MARGIN.top - 34;
    const axis = above ? 0 : at[0] > both[0].end ? 1 : null;
    const band = axis !== null && bands(map, axis, both[axis]).findLast(({ from, to }) => from <= at[axis] && at[axis] < to);
    return band && { axis, ...band };
  };
  const flat = ([column, row]) => column * map.data.sizes[1] + row;
  const hover = (event) => {
    const at = event && cellAt(event), before = String(map.hovered);
    map.hovered = at;
    const label = at && at.map((cell, axis) => `[${map.data.axes[axis].labels[cell]}]`).join("");
    const detail = at && { cell: flat(at), label, x: event.clientX, y: event.clientY };
    window.dispatchEvent(new CustomEvent("ilscreen-hover", { detail }));
    if (String(at) !== before) map.redraw();
  };

  let drag = null;
  canvas.onpointerdown = (event) => {
    drag = { from: pixels(event), frames: frames(), moved: false };
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    const shift = drag && pixels(event).map((pixel, axis) => pixel - drag.from[axis]);
    if (drag && (drag.moved ||= Math.hypot(...shift) > 4))
      drag.frames.forEach(({ first, last, pitch }, axis) => look(axis, first - shift[axis] / pitch, last - first));
    hover(drag?.moved ? null : event);
    canvas.style.cursor = drag?.moved ? "grabbing" : map.hovered ? "pointer" : bandAt(event) ? "zoom-in" : "";
  };
  canvas.onpointerup = (event) => {
    const clicked = drag && !drag.moved, at = clicked && cellAt(event), band = clicked && bandAt(event);
    drag = null;
    if (at) map.report("picked", flat(at));
    else if (band) look(band.axis, band.first, band.last - band.first);
  };
  canvas.onpointerleave = canvas.onpointercancel = () => hover((drag = null));
  canvas.ondblclick = reset;
  canvas.onwheel = (event) => {
    if (!cellAt(event)) return;
    event.preventDefault();
    zoom(Math.exp(Math.min(Math.max(event.deltaY, -150), 150) / 300), pixels(event));
    hover(event);
  };
  const actions = { closer: () => zoom(0.5), further: () => zoom(2), whole: reset, picture: () => savePicture(map) };
  for (const button of root.querySelectorAll("button")) button.onclick = actions[button.name];
  const select = ({ detail }) => map.redraw((map.selected = detail));
  window.addEventListener("ilscreen-select", select, { signal: map.listening.signal });
  map.resizing = new ResizeObserver(map.redraw);
  map.resizing.observe(canvas);
  return map;
}

export default function ({ data, parentElement, setTriggerValue }) {
  if (!maps.has(parentElement)) maps.set(parentElement, mount(parentElement));
  const map = maps.get(parentElement), before = JSON.stringify(map.data?.axes);
  const style = getComputedStyle(map.canvas), themed = (name) => style.getPropertyValue(`--st-${name}`);
  map.theme = { ink: themed("text-color"), paper: themed("background-color"), font: themed("font"), grey: "#8794a1" };
  map.report = setTriggerValue;
  map.data = decode(data);
  // Her zoom stays while she changes the property or the conditions.
  if (JSON.stringify(map.data.axes) !== before) map.view = map.data.sizes.map((size) => [0, size]);
  map.canvas.setAttribute("aria-label", `${map.data.title}: ${map.data.sizes[0]} cations by ${map.data.sizes[1]} anions`);
  map.redraw();
  return () => {
    map.listening.abort();
    map.resizing.disconnect();
    maps.delete(parentElement);
  };
}
