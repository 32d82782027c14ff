/// <reference lib="dom" />
// Runs in report.html. Students' text only ever becomes text nodes.

type Cell = string | number | null;

interface Student {
  cells: Cell[];
  group: number | null;
  facts: string[];
  writing: { title: string; text: string }[];
  /** Indexes into `lines`. */
  feedback: number[];
  code: number[];
}

export interface PageData {
  columns: string[];
  groups: string[];
  students: Student[];
  lines: string[];
}

const ROWS_AT_A_TIME = 200;

function find<E extends HTMLElement>(selector: string): E {
  return document.querySelector(selector) as E;
}

function element(tag: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  for (const child of children) made.append(child);
  return made;
}

function button(label: string, onclick: () => void): HTMLElement {
  return Object.assign(element("button", label), { type: "button", onclick });
}

const data: PageData = JSON.parse(find("#data").textContent ?? "");
const search = find<HTMLInputElement>("#search");
const view = { column: 0, direction: 1, group: null as number | null, rows: ROWS_AT_A_TIME };
const collator = new Intl.Collator(undefined, { numeric: true });
const folded = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** An empty cell goes last in either direction. */
function compare(a: Cell, b: Cell): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  return view.direction * (typeof a === "number" ? a - Number(b) : collator.compare(a, String(b)));
}

function show(change: Partial<typeof view> = {}): void {
  Object.assign(view, { rows: ROWS_AT_A_TIME }, change);
  const wanted = folded(search.value.trim());
  const found = data.students
    .filter(({ group }) => view.group === null || group === view.group)
    .filter(({ cells }) => folded(cells.join(" ")).includes(wanted))
    .sort((a, b) => compare(a.cells[view.column], b.cells[view.column]));

  find("#students tbody").replaceChildren(...found.slice(0, view.rows).map(rowOf));
  find("#more").hidden = found.length <= view.rows;
  find("#everyone").hidden = view.group === null;
  const within = view.group === null ? "" : `: ${data.groups[view.group]}`;
  find("#count").textContent = `${found.length} of ${data.students.length} students${within}`;
  headers.forEach((header, column) => {
    const order = view.direction > 0 ? "ascending" : "descending";
    header.setAttribute("aria-sort", column === view.column ? order : "none");
  });
}

function rowOf(student: Student): HTMLElement {
  const [username, ...rest] = student.cells;
  const first = Object.assign(
    element(
      "th",
      button(String(username), () => open(student)),
    ),
    { scope: "row" },
  );
  const cells = rest.map((cell) =>
    Object.assign(element("td", String(cell ?? "")), { className: typeof cell }),
  );
  return element("tr", first, ...cells);
}

function open({ cells, facts, writing, feedback, code }: Student): void {
  const listing = element("ol");
  for (const line of code) listing.append(element("li", data.lines[line]));
  find("#who").textContent = cells[1] ? `${cells[1]} (${cells[0]})` : String(cells[0]);
  find("#detail").replaceChildren(
    element("ul", ...facts.map((fact) => element("li", fact))),
    element("h3", "Feedback"),
    element("pre", feedback.map((line) => data.lines[line]).join("\n")),
    ...writing.flatMap(({ title, text }) => [element("h3", title), element("blockquote", text)]),
    ...(code.length > 0 ? [element("h3", "Code"), listing] : []),
  );
  find<HTMLDialogElement>("dialog").showModal();
}

const headers = data.columns.map((name, column) => {
  const sort = (): void =>
    show({ column, direction: column === view.column ? -view.direction : 1 });
  const className = data.students.some(({ cells }) => typeof cells[column] === "number")
    ? "number"
    : "";
  return Object.assign(element("th", button(name, sort)), { scope: "col", className });
});
find("#students thead").append(element("tr", ...headers));

function showGroup(group: number | null): void {
  search.value = "";
  show({ group });
  search.focus();
}

document.querySelectorAll<HTMLElement>("[data-group]").forEach((card) => {
  card.onclick = () => showGroup(Number(card.dataset.group));
});
search.oninput = () => show();
find("#everyone").onclick = () => showGroup(null);
find("#more").onclick = () => {
  const firstNew = view.rows + 1;
  show({ rows: view.rows + ROWS_AT_A_TIME });
  find(`#students tbody tr:nth-child(${firstNew}) button`).focus();
};
show();
