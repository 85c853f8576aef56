// Joins the page's parts, and opens what its address names.

import * as api from "./api.js";
import { asSentence, byId, onClick, show, typed, write } from "./dom.js";
import { makeFilters } from "./figures.js";
import { Files } from "./files.js";
import { listenForKeys } from "./keys.js";
import { Review } from "./review.js";

let queue = Promise.resolve();
let waiting = 0;

/** Each step waits for the one before, so that quick keys act on what the editor will see. @param {() => Promise<void> | void} work */
function inTurn(work) {
  waiting++;
  document.body.dataset.state = "working";
  queue = queue
    .then(work)
    .catch(report)
    .finally(() => {
      if (!--waiting) document.body.dataset.state = "ready";
    });
}

/** @param {unknown} error */
function report(error) {
  if (!(error instanceof api.Failure)) reportError(error);
  const status = error instanceof api.Failure ? error.status : 0;
  if (status === api.GONE) return inTurn(() => review.readAgain());
  const changed =
    "Not saved: the file has changed on disk since it was opened, so it was left as it is. " +
    "Open the new version, which keeps your decisions, or download yours.";
  show("waiting", false);
  show("problem", true);
  show("read-again", status === api.CHANGED_ON_DISK);
  write("status", "");
  write("problem-text", status === api.CHANGED_ON_DISK ? changed : asSentence(String(Object(error).message)));
}

/** @param {"start" | "waiting" | "text"} screen */
function showScreen(screen) {
  for (const id of ["start", "waiting", "text"]) show(id, id === screen);
  for (const id of ["tools", "panel"]) show(id, screen === "text");
  show("problem", false);
  if (screen === "text") return;
  review.doc = null;
  show("notices", false);
  write("destination", "");
  write("title", (document.title = "simplify-smt"));
}

async function route() {
  showScreen("waiting");
  if (matchMedia("(max-width: 72rem)").matches) typed("files-fold", HTMLDetailsElement).open = false;
  scrollTo(0, 0);
  await files.refresh();
  const id = location.hash.slice(1) || (files.given[0]?.id ?? "start");
  files.setCurrent(id);
  if (id === "start") return showScreen("start");
  const doc = await api.open(id).catch((error) => {
    showScreen("start");
    throw error;
  });
  showScreen("text");
  await review.begin(doc);
}

const files = new Files(inTurn);
const review = new Review(inTurn, files);
const level = typed("level", HTMLSelectElement);

for (const [id, action] of Object.entries({
  next: () => review.move(1),
  previous: () => review.move(-1),
  undo: () => review.travel(true),
  redo: () => review.travel(false),
  ask: () => review.askRewriter(),
  "make-all": () => review.acceptAll(),
  save: () => review.save(),
  download: () => review.download(),
  copy: () => review.copy(),
  "read-again": () => review.readAgain().then(() => show("problem", false)),
})) {
  onClick(id, () => inTurn(action));
}
onClick("close-problem", () => show("problem", false));
onClick("show-keys", () => typed("keys", HTMLDialogElement).showModal());
level.addEventListener("change", () => {
  const { value } = level;
  inTurn(() => review.setLevel(value));
});
makeFilters((kind, isShown) => inTurn(() => review.filter(kind, isShown)));
listenForKeys(review, inTurn);

new ResizeObserver(() => document.documentElement.style.setProperty("--bar", `${byId("bar").offsetHeight}px`)).observe(
  byId("bar"),
);
typed("options", HTMLDetailsElement).open = !matchMedia("(max-width: 48rem)").matches;
addEventListener("hashchange", () => inTurn(route));
inTurn(route);
