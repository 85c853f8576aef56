// One open document: sends each step to the server, and shows what came of it.

/** @import {Choice, Doc} from "./api.js" */
/** @import {Files} from "./files.js" */
import * as api from "./api.js";
import { CardView } from "./card.js";
import { asSentence, byId, element, typed, write } from "./dom.js";
import { showDocument, showFigures } from "./figures.js";
import { Text } from "./text.js";

const track = typed("track", HTMLInputElement);

export class Review {
  /** @type {Doc | null} */
  doc = null;
  #chosen = "";
  #left = 0;
  #files;

  /** @param {(work: () => Promise<void>) => void} inTurn @param {Files} files */
  constructor(inTurn, files) {
    this.#files = files;
    this.view = new CardView((choice) => inTurn(() => this.decide(choice)));
    this.text = new Text((id, byKeyboard) =>
      inTurn(async () => {
        await this.choose(id);
        if (byKeyboard) this.view.focus();
      }),
    );
  }

  get #open() {
    if (!this.doc) throw new api.Failure("no document is open");
    return this.doc;
  }

  /** Takes up from the last decision, if there was one. @param {Doc} doc */
  async begin(doc) {
    track.checked = doc.trackChanges;
    write("status", "");
    this.#chosen = "";
    this.#load(doc);
    await this.choose(this.text.openBeside(doc.resumeAt, 1));
  }

  /** @param {Doc} doc */
  #load(doc) {
    this.doc = doc;
    showDocument(doc);
    this.text.draw(doc);
    this.#count();
  }

  #count() {
    const doc = this.#open;
    this.#left = showFigures(doc, this.text.marks, this.text.hiddenKinds);
    this.#files.follow(doc, this.#left);
  }

  /** @param {string} id A finding or a sentence, or "" for none. */
  async choose(id) {
    const doc = this.#open;
    const card = id && (await api.card(doc.id, id));
    this.#chosen = id;
    if (card) this.view.show(card, doc);
    else if (this.#left) this.view.showNothing("No more of these kinds", `The filter hides ${this.#left} more.`);
    else if (!this.text.marks.length) this.view.showNothing("Nothing to suggest", "Click any sentence to rewrite it.");
    else {
      const next = !doc.path
        ? "Download the result."
        : doc.figures.saved
          ? "The file is up to date."
          : "Save to write your changes.";
      this.view.showNothing("All decided", `${next} Click any mark or sentence to change your mind.`);
    }
    this.text.choose(id);
  }

  /** Stays on a finding if it is still shown, or else goes to the next. @param {string} id */
  #settle(id) {
    return this.choose(this.text.has(id) ? id : this.text.openBeside(id, 1));
  }

  /** @param {1 | -1} step */
  move(step) {
    return this.choose(this.text.openBeside(this.#chosen, step));
  }

  /** @param {1 | -1} step */
  moveBySentence(step) {
    return this.choose(this.text.sentenceBeside(this.#chosen, step));
  }

  /** @param {string} verb @param {object} fields */
  async #act(verb, fields) {
    const hadFocus = byId("text").contains(document.activeElement);
    const update = await api.act(this.#open, verb, fields);
    if (update.document) this.#load(update.document);
    this.#open.figures = update.figures;
    this.text.update(update.paragraphs);
    this.#count();
    write("status", update.message);
    if (hadFocus && !byId("text").contains(document.activeElement)) this.view.focus();
    return update;
  }

  /** What cannot be done to a finding is said on its card. @param {() => Promise<void>} work */
  async #onCard(work) {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof api.Failure && error.status === 400)) throw error;
      write("status", "");
      this.view.refuse(asSentence(error.message));
    }
  }

  /** @param {Choice} choice */
  async decide(choice) {
    const { card } = this.view;
    const fix = choice.fix ?? card?.fixes[0]?.number;
    if (!card || (choice.choice === "accept" && !card.fixes.some((it) => it.number === fix))) return;
    if (choice.choice === "reject" && card.kind === "sentence") return;
    await this.#onCard(async () => {
      await this.#act("decide", { ...choice, fix, id: card.id });
      await (choice.choice === "reopen" ? this.#settle(card.id) : this.move(1));
    });
  }

  /** The card takes no answer meanwhile, since it would be given to a rewrite that no one had read. */
  async askRewriter() {
    write("status", "Asking the rewriter…");
    const answer = this.#act("ask-rewriter", { id: this.#chosen });
    byId("finding").inert = true;
    this.view.focus();
    await this.#onCard(async () => {
      const { at } = await answer.finally(() => (byId("finding").inert = false));
      await this.choose(at);
    });
  }

  async acceptAll() {
    await this.#act("accept-all", { hidden: [...this.text.hiddenKinds] });
    await this.choose(this.text.openBeside("", 1));
    this.view.focus();
  }

  /** @param {boolean} back */
  async travel(back) {
    const { at } = await this.#act("travel", { back });
    await this.#settle(at || this.#chosen);
  }

  /** @param {string} level */
  async setLevel(level) {
    write("status", "Looking again…");
    this.#load(await api.setLevel(this.#open.id, level));
    write("status", `The level is ${level}. Your decisions are kept.`);
    await this.#settle(this.#chosen);
  }

  /** @param {string} kind @param {boolean} isShown */
  filter(kind, isShown) {
    this.text.hiddenKinds[isShown ? "delete" : "add"](kind);
    this.text.update();
    this.#count();
    return this.#settle(this.#chosen);
  }

  async readAgain() {
    this.#load(await api.open(this.#open.id));
    write("status", "This is the file as it is now. Your decisions hold in each sentence that is as it was.");
    await this.choose(this.text.openBeside("", 1));
  }

  async save() {
    if (!this.#open.path) return this.download();
    await this.#act("save", { trackChanges: track.checked });
    if (!this.#chosen) await this.choose("");
  }

  async download() {
    const { id, download } = this.#open;
    const href = URL.createObjectURL(await api.download(id, track.checked));
    Object.assign(element("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    write("status", `Downloaded ${download}.`);
  }

  async copy() {
    const result = typed("result-text", HTMLTextAreaElement);
    result.value = (await api.text(this.#open.id)).text;
    typed("result", HTMLDialogElement).showModal();
    result.select();
    const said = navigator.clipboard.writeText(result.value).then(
      () => "Copied.",
      () => "Press Ctrl+C to copy it.",
    );
    write("copied", await said);
  }
}
