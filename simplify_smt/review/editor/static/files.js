// The list of files, and the first screen, which takes pasted text or a file.

/** @import {Doc, ListedFile, Listing} from "./api.js" */
import * as api from "./api.js";
import { byId, element, onSubmit, show, typed } from "./dom.js";
import { asGrade } from "./figures.js";

const WORDS_IN_A_NAME = 5;

/** @param {ListedFile} file @param {...(Node | string)} more */
const linkTo = (file, ...more) => Object.assign(element("a", "", file.name, ...more), { href: `#${file.id}` });

/** @param {ListedFile} file */
function summaryOf({ grade, left, saved, problem }) {
  if (problem) return "Cannot be read";
  if (grade === null) return "No prose";
  return `Grade ${asGrade(grade)}${left === null ? "" : `, ${left.toLocaleString()} left`}${saved ? "" : ", not saved"}`;
}

/** @returns {Promise<string | null>} */
function askForColumn() {
  const dialog = typed("column", HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue ? typed("column-name", HTMLInputElement).value : null);
  });
}

export class Files {
  /** @type {Listing} */
  #listing = { files: [], limits: {}, tables: [] };
  /** @type {Map<string, HTMLElement>} */
  #links = new Map();
  #inTurn;

  /** @param {(work: () => Promise<void>) => void} inTurn */
  constructor(inTurn) {
    this.#inTurn = inTurn;
    onSubmit("paste", () => {
      const { value } = typed("pasted", HTMLTextAreaElement);
      const opening = value
        .slice(0, 200)
        .replace(/<[^>]*>?/g, " ")
        .match(/[\p{L}\p{N}]{1,20}/gu)
        ?.slice(0, WORDS_IN_A_NAME);
      this.#take(new File([value], (opening?.join(" ") ?? "Text") + typed("pasted-as", HTMLSelectElement).value));
    });
    const chosen = typed("chosen", HTMLInputElement);
    chosen.addEventListener("change", () => {
      this.#take(...(chosen.files ?? []));
      chosen.value = "";
    });
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
      addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        document.body.classList.toggle("dragging", type === "dragover");
        if (type === "drop") this.#take(...event.dataTransfer.files);
      });
    }
  }

  /** The files that the command was given, hardest first. */
  get given() {
    return this.#listing.files.filter((it) => !it.upload);
  }

  /** @param {...File} files */
  #take(...files) {
    const [file] = files;
    if (!file) return;
    this.#inTurn(async () => {
      if (files.length > 1) throw new api.Failure("drop one file at a time");
      const { limits, tables } = this.#listing;
      const suffix = file.name.slice(file.name.lastIndexOf(".")).toLowerCase();
      const limit = limits[suffix] ?? limits[".txt"];
      if (file.size > limit)
        throw new api.Failure(`${file.name} is over ${limit / 1e6} MB; split it into smaller files`);
      const column = tables.includes(suffix) ? await askForColumn() : "";
      if (column !== null) location.hash = (await api.upload(file.name, file, column)).id;
    });
  }

  async refresh() {
    this.#listing = await api.listing();
    this.#links = new Map(this.given.map((it) => [it.id, linkTo(it, " ", element("small", "", summaryOf(it)))]));
    byId("file-list").replaceChildren(...[...this.#links.values()].map((it) => element("li", "", it)));
    const uploads = this.#listing.files.filter((it) => it.upload);
    byId("upload-list").replaceChildren(...uploads.map((it) => element("li", "", linkTo(it), this.#remover(it))));
    show("earlier", uploads.length);
  }

  /** @param {ListedFile} file */
  #remover(file) {
    const button = Object.assign(element("button", "quiet", "Remove"), { ariaLabel: `Remove ${file.name}` });
    button.addEventListener("click", () => {
      if (!confirm(`Remove ${file.name} and your decisions about it?`)) return;
      this.#inTurn(async () => {
        await api.remove(file.id);
        await this.refresh();
      });
    });
    return button;
  }

  /** @param {string} id */
  setCurrent(id) {
    for (const [its, link] of this.#links) link.ariaCurrent = its === id ? "page" : null;
    show(
      "files",
      [...this.#links.keys()].some((its) => its !== id),
    );
  }

  /** @param {Doc} doc @param {number} left */
  follow({ id, figures: { grade, saved } }, left) {
    const file = this.given.find((it) => it.id === id);
    if (file) this.#links.get(id)?.lastElementChild?.replaceChildren(summaryOf({ ...file, grade, left, saved }));
  }
}
