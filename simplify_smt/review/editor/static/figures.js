// What follows each decision: the grade, the counts of what is left, and what can be undone or saved.

/** @import {Doc, Mark} from "./api.js" */
import { byId, element, show, typed, write } from "./dom.js";
import { KINDS, nameOf } from "./kinds.js";

/** @type {Record<string, string>} */
const LEVELS = {
  light: "Light: only the safest changes",
  standard: "Standard: wording",
  thorough: "Thorough: wording and structure",
  strong: "Strong: for research, often wrong",
};

/** @type {Map<string, {row: HTMLElement, count: HTMLElement}>} */
const filters = new Map();

/** @param {number | null} grade */
export const asGrade = (grade) => grade?.toFixed(1) ?? "–";

/** @param {(kind: string, isShown: boolean) => void} filter */
export function makeFilters(filter) {
  for (const kind of KINDS.filter((it) => it !== "sentence")) {
    const box = Object.assign(document.createElement("input"), { type: "checkbox", checked: true });
    box.addEventListener("change", () => filter(kind, box.checked));
    const count = element("small");
    filters.set(kind, {
      row: byId("kinds").appendChild(element("label", "check", box, `${nameOf(kind)} `, count)),
      count,
    });
  }
}

/** @param {Doc} doc */
export function showDocument(doc) {
  document.title = `${doc.name} – simplify-smt`;
  write("title", doc.name);
  show("save", doc.path);
  show("copy", !doc.path && doc.format !== "docx");
  show("track-choice", doc.format === "docx");
  byId("download").classList.toggle("primary", !doc.path);
  byId("download").title = `Download ${doc.download}`;
  const options = doc.levels.map((it) => new Option(LEVELS[it] ?? it, it, false, it === doc.level));
  typed("level", HTMLSelectElement).replaceChildren(...options);
  byId("notices").replaceChildren(...doc.notices.map((it) => element("li", "", it)));
  show("notices", doc.notices.length);
}

/** @param {Doc} doc @param {Mark[]} marks @param {Set<string>} hiddenKinds */
export function showFigures({ figures, path, download }, marks, hiddenKinds) {
  const { grade, before, target, saved } = figures;
  const open = marks.filter((it) => it.state === "open");
  write("grade", asGrade(grade));
  write("before", grade === before ? "" : `was ${asGrade(before)}`);
  write("target", String(target));
  write("met", grade !== null && grade <= target ? "✓ met" : "");
  write("left", open.length.toLocaleString());
  write("brief", `${open.length.toLocaleString()} left · grade ${asGrade(grade)}`);
  write("total", `of ${marks.length.toLocaleString()}`);
  Object.assign(typed("progress", HTMLProgressElement), { max: marks.length || 1, value: marks.length - open.length });
  for (const [kind, { row, count }] of filters) {
    row.hidden = !hiddenKinds.has(kind) && !marks.some((it) => it.kind === kind);
    count.textContent = open.filter((it) => it.kind === kind).length.toLocaleString();
  }
  const changes = open.filter((it) => it.applied && !hiddenKinds.has(it.kind)).length;
  write("make-all", changes > 1 ? `Make all ${changes.toLocaleString()} changes` : "Make the last change");
  show("make-all", changes);
  for (const id of /** @type {const} */ (["undo", "redo"])) {
    byId(id).ariaDisabled = String(!figures[id]);
    byId(id).title = figures[id] ?? "";
  }
  write("destination", path ? `${saved ? "" : "Not saved yet. "}Saves to ${path}` : `Downloads as ${download}`);
  return open.length;
}
