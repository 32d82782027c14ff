// Draws the view that the address names, whenever the address changes.

import { currentAddress, hrefOf, type Address } from "./address";
import { answersView } from "./answers-view";
import { data, element, fill, type Child } from "./dom";
import { followKey } from "./pager";
import { studentView } from "./student-view";
import { tableView } from "./table-view";

type View = (address: Address, isPrinting: boolean) => Child;

function written(id: string): Node {
  return (document.getElementById(id) as HTMLTemplateElement).content.cloneNode(true);
}

const VIEWS = new Map<string, View>([
  // On paper there is no other view to turn to, so the table follows.
  [
    "overview",
    (address, isPrinting) => [
      written("overview-view"),
      isPrinting && [element("h2.sheet", "Students"), tableView(address, true)],
    ],
  ],
  ["students", tableView],
  ["student", studentView],
  ["answers", answersView],
  ["lecture", () => written("lecture-view")],
]);

const main = document.querySelector("main") as HTMLElement;
/** By view: the id of what last had the focus there. */
const focused = new Map<string, string>();
let shown = "";

function draw(isPrinting = false): void {
  const address = currentAddress();
  const view = VIEWS.has(address.view) ? address.view : "overview";
  if (main.contains(document.activeElement)) focused.set(shown, document.activeElement?.id ?? "");
  shown = view;

  main.replaceChildren();
  fill(main, [VIEWS.get(view)?.(address, isPrinting) ?? false]);
  document.body.dataset.view = view;
  if (isPrinting) for (const details of main.querySelectorAll("details")) details.open = true;
  const name = main.querySelector(".pager h2")?.textContent;
  document.title = name && !isPrinting ? `${name} · ${data.title}` : data.title;
  for (const tab of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    tab.setAttribute(
      "aria-current",
      String(tab.hash.split("?")[0] === `#${view === "student" ? "students" : view}`),
    );
  }
  const target =
    document.getElementById(focused.get(view) ?? "") ??
    main.querySelector<HTMLElement>("h2[tabindex]");
  target?.focus({ preventScroll: true });
}

function arrive(): void {
  draw();
  // The browser restores the scrolling of an entry that it has shown before.
  if (history.state === null) scrollTo(0, 0);
  history.replaceState("seen", "");
}

/** The answers are those of the students in the table, or start from the student on show. */
function carrySelection({ target }: Event): void {
  if (!(target instanceof HTMLAnchorElement) || !target.hash.startsWith("#answers")) return;
  target.href = hrefOf({ ...currentAddress(), view: "answers", rows: "" });
}

document.querySelector("nav")?.addEventListener("click", carrySelection);
addEventListener("popstate", arrive);
addEventListener("keydown", followKey);
addEventListener("beforeprint", () => draw(true));
addEventListener("afterprint", () => draw());
arrive();
