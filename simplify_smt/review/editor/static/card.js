// The card that says what one finding is, and takes the editor's answer.

/** @import {Card, Choice, Doc, Fix, Piece} from "./api.js" */
import { asSentence, byId, element, onClick, onSubmit, show, typed, write } from "./dom.js";
import { nameOf } from "./kinds.js";

const words = typed("words", HTMLInputElement);
const sentence = typed("sentence", HTMLTextAreaElement);
const like = typed("like", HTMLInputElement);
// With more changes than this, a sentence is easier to read twice than once.
const MOST_IN_ONE_LINE = 3;
const SPOKEN = { del: "remove ", ins: "add " };

/** @param {Piece[]} pieces @param {string} label */
function line(pieces, label = "") {
  const nodes = pieces.map(([text, change]) => {
    if (!change) return text;
    const node = element(change, "", text);
    if (change !== "mark") node.dataset.spoken = SPOKEN[change];
    return node;
  });
  return element("p", "", ...(label ? [element("small", "", label)] : []), ...nodes);
}

/** @param {Piece[]} pieces @param {string} left */
const without = (pieces, left) => pieces.filter(([, change]) => change !== left);

/** @param {Piece[]} pieces */
function changeOf(pieces) {
  if (pieces.filter(([, change]) => change).length <= MOST_IN_ONE_LINE) return [line(pieces)];
  /** @type {Piece[]} */
  const before = without(pieces, "ins").map(([text, change]) => [text.replaceAll("\n", " "), change]);
  return [line(before, "Before"), line(without(pieces, "del"), "After")];
}

export class CardView {
  /** @type {Card | null} */
  card = null;
  #decide;

  /** @param {(choice: Choice) => void} decide */
  constructor(decide) {
    this.#decide = decide;
    onClick("accept", () => decide({ choice: "accept", all: like.checked }));
    onClick("reject", () => decide({ choice: "reject", all: like.checked }));
    onClick("reopen", () => decide({ choice: "reopen" }));
    onClick("never-here", () => decide({ choice: "reject", scope: "here" }));
    onClick("never-project", () => decide({ choice: "reject", scope: "project" }));
    onClick("always", () => this.#always());
    onClick("rewrite", () => this.startRewriting());
    onClick("cancel", () => this.stopTyping());
    onSubmit("own", () => decide({ choice: "reword", text: words.value, all: like.checked }));
    onSubmit("by-hand", () => decide({ choice: "rewrite", text: sentence.value }));
    words.addEventListener("input", () => this.#explainLasting());
    sentence.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing) {
        event.preventDefault();
        sentence.form?.requestSubmit();
      }
    });
  }

  #always() {
    const isSuggested = this.card?.state === "open" && this.card.fixes.length && words.value === this.card.words;
    this.#decide({
      ...(isSuggested ? { choice: "accept" } : { choice: "reword", text: words.value }),
      scope: "always",
    });
  }

  #explainLasting() {
    const isNew = this.card?.fixes.length || this.card?.own || words.value.trim() !== this.card?.words;
    const always = this.card?.scopes.includes("always") && isNew && words.value.trim();
    show("always", always);
    const wording = always ? ` The wording would be “${words.value.trim()}”.` : "";
    write("lasting-hint", `Written in ${byId("lasting").dataset.folder}, for every later review and check.${wording}`);
  }

  /** @param {string} title @param {string} text */
  showNothing(title, text) {
    this.#keepingFocus(() => {
      this.card = null;
      write("kind", title);
      write("nothing", text);
      show("nothing", true);
      show("finding", false);
    });
  }

  /** @param {Card} card @param {Doc} doc */
  show(card, doc) {
    this.#keepingFocus(() => {
      this.card = card;
      show("nothing", false);
      show("finding", true);
      this.#describe(card);
      this.#offer(card, doc);
      byId("card").scrollTop = 0;
      if (!byId("options").contains(document.activeElement)) byId("panel").scrollTop = 0;
    });
  }

  /** @param {Card} card */
  #describe({ kind, state, fixes, sentence: pieces, reason, rule, own }) {
    const verdict = {
      open: "",
      accepted: own ? ": your wording" : ": accepted",
      rejected: fixes.length ? ": rejected" : ": dismissed",
    };
    write("kind", nameOf(kind) + verdict[state]);
    byId("change").replaceChildren(...changeOf(state !== "accepted" && fixes.length ? fixes[0].sentence : pieces));
    write("reason", asSentence(reason));
    write("rule", `Rule: ${rule.replaceAll("+", ", ")}`);
    show("rule", rule !== kind);
  }

  /** @param {Card} card @param {Doc} doc */
  #offer(card, doc) {
    const { state, fixes } = card;
    const isFinding = card.kind !== "sentence";
    show("verdicts", isFinding || state !== "open");
    show("accept", fixes.length && state !== "accepted");
    show("reject", isFinding && state !== "rejected");
    write("reject", fixes.length ? "Reject" : "Dismiss");
    show("reopen", state !== "open");
    show("like-choice", card.like);
    write("like-text", `All ${(card.like + 1).toLocaleString()} like it`);
    like.checked = false;
    const others = state === "accepted" && (card.own || fixes.length > 1) ? fixes : fixes.slice(1);
    show("others", others.length);
    byId("other-fixes").replaceChildren(...others.flatMap((fix) => this.#other(fix)));
    words.value = card.words ?? "";
    show("ask", doc.rewriter);
    show("lasting", card.scopes.length);
    show("never-here", card.scopes.includes("here"));
    byId("lasting").dataset.folder = doc.projectFolder;
    this.#explainLasting();
    this.#setRewriting(false);
  }

  /** @param {Fix} fix */
  #other({ number, name, sentence: pieces, brief }) {
    const button = element("button", "", name);
    button.addEventListener("click", () => this.#decide({ choice: "accept", fix: number, all: like.checked }));
    if (brief) return [button];
    const preview = line(without(pieces, "del"));
    preview.className = "preview";
    return [preview, button];
  }

  /** @param {boolean} isOn */
  #setRewriting(isOn) {
    show("by-hand", isOn);
    byId("finding").classList.toggle("rewriting", isOn);
    show("own", !isOn && this.card?.words !== null);
    write("refusal", "");
  }

  /** Focus must not be lost with a hidden button, nor stay in a field where the next shortcut would be typed. @param {() => void} change */
  #keepingFocus(change) {
    const focused = document.activeElement;
    const wasHere = byId("card").contains(focused);
    change();
    if (wasHere && (!focused?.checkVisibility() || focused === words || focused === like)) this.focus();
  }

  focus() {
    byId("kind").focus({ preventScroll: true });
  }

  startTyping() {
    if (this.card?.words === null) return this.startRewriting();
    this.#setRewriting(false);
    words.focus();
    words.select();
  }

  startRewriting() {
    if (!this.card) return;
    this.#setRewriting(true);
    sentence.value = this.card.toTypeOver;
    const pieces = sentence.value.includes("⟦") ? " Keep what is in ⟦double brackets⟧; it can move." : "";
    write("sentence-hint", `Press Enter when it is done, and it is looked at again.${pieces}`);
    sentence.focus({ preventScroll: true });
  }

  stopTyping() {
    this.#setRewriting(false);
    this.focus();
  }

  /** @param {string} message */
  refuse(message) {
    write("refusal", message);
    for (const holder of [byId("card"), byId("panel")]) {
      holder.scrollTop += Math.max(byId("refusal").getBoundingClientRect().bottom - innerHeight, 0);
    }
  }
}
