// Draws the overview from the shaders' summaries, and one shader when the address ends in its number.
// A module's strings only ever become text nodes.
"use strict";

const byId = (id) => document.getElementById(id);
const shaders = [...document.querySelectorAll("script.summary")].map((node, index) => ({
  ...JSON.parse(node.textContent),
  index,
  details: () => JSON.parse(node.nextElementSibling.textContent),
}));
const optimized = shaders.filter((shader) => shader.counts?.bytes);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat(Infinity)) node.append(child);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS(byId("scatter").namespaceURI, tag), attributes, children);

const grouped = new Intl.NumberFormat("en").format;
const percent = new Intl.NumberFormat("en", { style: "percent", signDisplay: "exceptZero" }).format;
const change = ([before, after]) => (before ? after / before - 1 : undefined);
const shown = (value, format) => (value === undefined ? "" : format(value));

// Two bars a count, each pair to its own scale.
function bars(counts) {
  const rows = Object.entries(counts).map(([name, pair]) => {
    const bar = (side, value) =>
      html("div", { class: `bar ${side}`, style: `width: ${(100 * value) / Math.max(...pair, 1)}%` });
    return [
      html("div", {}, name),
      html("div", {}, bar("before", pair[0]), bar("after", pair[1])),
      html("div", { class: "number" }, pair.map(grouped).join(" → ")),
      html("div", { class: "number" }, shown(change(pair), percent)),
    ];
  });
  return html("div", { class: "bars" }, rows);
}

function drawTotals() {
  const totals = {};
  for (const [name, [before, after]] of optimized.flatMap((shader) => Object.entries(shader.counts))) {
    const [sumBefore, sumAfter] = totals[name] ?? [0, 0];
    totals[name] = [sumBefore + before, sumAfter + after];
  }
  byId("totals").append(bars(totals));
  const others = shaders.length - optimized.length;
  byId("headline").textContent = `${grouped(optimized.length)} optimized, ${grouped(others)} not.`;
}

// Both axes are logarithmic, over the same whole decades.
function drawScatter() {
  if (!optimized.length) return;
  const sizes = optimized.flatMap((shader) => shader.counts.bytes).sort((a, b) => a - b);
  const [low, high] = [Math.floor(Math.log10(sizes[0])), Math.floor(Math.log10(sizes.at(-1))) + 1];
  const [left, right, top, bottom] = [60, 500, 10, 280];
  const scale = (from, to) => (bytes) => from + ((to - from) * (Math.log10(bytes) - low)) / (high - low);
  const [x, y] = [scale(left, right), scale(bottom, top)];
  const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;
  const decades = Array.from({ length: high - low + 1 }, (_, step) => 10 ** (low + step));
  const grid = decades.map((bytes) => [
    svg("line", { x1: x(bytes), x2: x(bytes), y1: top, y2: bottom }),
    svg("line", { x1: left, x2: right, y1: y(bytes), y2: y(bytes) }),
    svg("text", { x: x(bytes), y: bottom + 15 }, compact(bytes)),
    svg("text", { x: left - 20, y: y(bytes) + 4 }, compact(bytes)),
  ]);
  const dots = optimized.map(({ index, name, counts: { bytes } }) =>
    svg("a", { href: `#${index}`, tabindex: -1 },
      svg("circle", { cx: x(bytes[0]), cy: y(bytes[1]), r: 3 }),
      svg("title", {}, `${name}: ${bytes.map(grouped).join(" → ")}`)));
  fill(byId("scatter"), {}, [
    grid,
    svg("line", { class: "unchanged", x1: left, y1: bottom, x2: right, y2: top }),
    svg("text", { x: (left + right) / 2, y: bottom + 34 }, "bytes before"),
    svg("text", { transform: `translate(12 ${(top + bottom) / 2}) rotate(-90)` }, "bytes after"),
    dots,
  ]);
}

const countColumns = (name) => [
  { title: `${name} before`, value: (shader) => shader.counts?.[name]?.[0], format: grouped },
  { title: "after", value: (shader) => shader.counts?.[name]?.[1], format: grouped },
  { title: "change", value: (shader) => change(shader.counts?.[name] ?? []), format: percent },
];
const numberColumns = [
  ...countColumns("bytes"),
  ...countColumns("instructions"),
  { title: "loads kept", value: (shader) => shader.kept, format: grouped },
];

function tableRow(shader) {
  const cells = shader.error !== undefined
    ? html("td", { class: "error", colspan: numberColumns.length }, shader.error)
    : numberColumns.map(({ value, format }) => html("td", { class: "number" }, shown(value(shader), format)));
  return html("tr", {}, html("td", {}, html("a", { href: `#${shader.index}` }, shader.name)), cells);
}

function drawTable() {
  const { tHead, tBodies: [body] } = byId("shaders");
  const rows = shaders.map(tableRow);
  fill(body, {}, rows);

  // Shaders that lack the value go last in either direction.
  function sortBy(header, value) {
    const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of tHead.rows[0].cells) other.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const key = (shader) => sign * (value(shader) ?? sign * Number.MAX_SAFE_INTEGER);
    fill(body, {}, [...shaders].sort((a, b) => key(a) - key(b)).map((shader) => rows[shader.index]));
  }
  // The shaders come in order of name.
  for (const { title, value, format } of [{ title: "shader", value: (shader) => shader.index }, ...numberColumns]) {
    const header = html("th", format ? { class: "number" } : { "aria-sort": "ascending" }, html("button", {}, title));
    header.onclick = () => sortBy(header, value);
    tHead.rows[0].append(header);
  }
  byId("filter").oninput = ({ target }) => {
    for (const { index, name } of shaders) rows[index].hidden = !name.toLowerCase().includes(target.value.toLowerCase());
  };
}

// Numbers the lines as the compiler did, which obeys #line.
function numberedLines({ file, text }) {
  let line = 1;
  return text.replace(/\r?\n$/, "").split(/\r?\n/).map((code) => {
    const numbered = { file, line: line++, code };
    const directive = code.match(/^\s*#\s*line\s+(\d+)(?:\s+"(.*)")?/);
    if (directive) [line, file] = [Number(directive[1]), directive[2] ?? file];
    return numbered;
  });
}

function sourcesAndRemarks({ sources, remarks }) {
  const place = ({ file, line }) => `${line}:${file}`;
  const files = sources.map((source) => ({ file: source.file, lines: numberedLines(source) }));
  // Of two lines with one number the later wins, since a compiler's own preamble comes first.
  const lineAt = new Map(files.flatMap(({ lines }) => lines).map((line) => [place(line), line]));
  const unplaced = [];
  for (const remark of remarks) {
    const line = lineAt.get(place(remark));
    const prefix = line || !remark.line ? "" : `${remark.file}:${remark.line}: `;
    const list = line ? (line.remarks ??= []) : unplaced;
    list.push(html("div", { class: remark.kind }, prefix + remark.text));
  }
  const row = ({ line, code, remarks: beside }) =>
    html("tr", beside ? { class: "remarked" } : {},
      html("td", { class: "number" }, String(line)), html("td", { class: "code" }, code), html("td", {}, beside ?? []));
  return [
    files.map(({ file, lines }) => [html("h2", {}, file), html("table", { class: "source" }, lines.map(row))]),
    unplaced.length ? [html("h2", {}, "Remarks"), unplaced] : [],
    files.length ? [] : html("p", {}, "This module holds no source text. Compile it with -g to see remarks beside it."),
  ];
}

function shaderView(shader) {
  const heading = [html("a", { href: "#" }, "← All shaders"), html("h1", {}, shader.name)];
  if (shader.error !== undefined) return [heading, html("p", { class: "error" }, shader.error)];
  const details = shader.details();
  const listing = (side) => html("section", {}, html("h2", {}, `IR ${side}`), html("pre", {}, details[side]));
  const listings = html("div", { class: "pair" }, listing("before"), listing("after"));
  return [heading, bars(shader.counts), sourcesAndRemarks(details), listings];
}

function route() {
  const shader = /^#\d+$/.test(location.hash) ? shaders[location.hash.slice(1)] : undefined;
  byId("overview").hidden = Boolean(shader);
  byId("shader").hidden = !shader;
  byId("shader").replaceChildren(html("div", {}, shader ? shaderView(shader) : []));
  if (shader) scrollTo(0, 0);
}

drawTotals();
drawScatter();
drawTable();
route();
addEventListener("hashchange", route);
