// Draws the document with its marks, and knows their order.

/** @import {Container, Doc, Mark, Paragraph} from "./api.js" */
import { byId, element } from "./dom.js";
import { isWide, nameOf } from "./kinds.js";

// The browser lays out only the stretches of a long document that are near the screen.
const BLOCKS_A_STRETCH = 40;
const LONG = 300;
/** @type {Record<string, string>} */
const ONLY_CHILD = { ul: "li", ol: "li", table: "tr", tr: "td" };
const NEEDS_ITS_PARENT = ["li", "tr", "td", "th"];

/** @param {string} id */
const placeOf = (id) => id.split("-", 2).map(Number);

/** Makes a child that is valid there, however the source nests its own. @type {(parent: HTMLElement, name: string) => HTMLElement} */
function childOf(parent, name) {
  const wanted = ONLY_CHILD[parent.localName];
  if (wanted && wanted !== name.replace("th", "td")) return childOf(parent.appendChild(element(wanted)), name);
  return parent.appendChild(element(!wanted && NEEDS_ITS_PARENT.includes(name) ? "div" : name));
}

/** @param {HTMLElement} parent @param {Container} container @param {boolean} isEmpty */
function opened(parent, [name, , number, marker], isEmpty) {
  const made = childOf(parent, name === "th" && isEmpty ? "td" : name);
  if (number !== null && made instanceof HTMLLIElement) made.value = number;
  if (marker && made instanceof HTMLOListElement) made.type = marker;
  if (marker && made instanceof HTMLLIElement) made.style.listStyleType = JSON.stringify(`${marker} `);
  return made;
}

/** Gives headings levels from 2 down, with none skipped. */
function headingNamer() {
  /** @type {string[]} */
  let above = [];
  return (/** @type {string} */ role) => {
    if (!role.startsWith("h")) return role;
    above = [...above.filter((other) => other < role), role];
    return `h${Math.min(above.length + 1, 6)}`;
  };
}

export class Text {
  /** @type {Set<string>} */
  hiddenKinds = new Set();
  /** @type {Paragraph[]} */
  #paragraphs = [];
  /** @type {HTMLElement[]} */
  #elements = [];
  #root = byId("text");
  #chosen = "";

  /** @param {(id: string, byKeyboard: boolean) => void} choose */
  constructor(choose) {
    this.#root.addEventListener("click", ({ target }) => {
      const found = target instanceof HTMLElement && target.closest("[data-id]");
      if (found instanceof HTMLElement && getSelection()?.isCollapsed) choose(found.dataset.id ?? "", false);
    });
    this.#root.addEventListener("keydown", (event) => {
      if ((event.key === "Enter" || event.key === " ") && event.target instanceof HTMLElement) {
        event.preventDefault();
        choose(event.target.dataset.id ?? "", true);
      }
    });
  }

  /** @param {Doc} doc */
  draw({ blocks, paragraphs }) {
    this.#elements = [];
    const stretches = [element("div")];
    const nameFor = headingNamer();
    /** @type {[string, HTMLElement][]} */
    const open = [];
    let held = 0;
    for (const [role, within, content] of blocks) {
      const differs = open.findIndex(([key], depth) => key !== within[depth]?.[1]);
      if (differs >= 0) open.length = differs;
      if (++held > BLOCKS_A_STRETCH && !open.length) {
        stretches.push(element("div"));
        held = 0;
      }
      const parent = () => open.at(-1)?.[1] ?? stretches[stretches.length - 1];
      for (const container of within.slice(open.length)) {
        open.push([container[1], opened(parent(), container, content === "")]);
      }
      const block = childOf(parent(), nameFor(role));
      if (typeof content === "string") block.textContent = content;
      else this.#elements[content] = block;
    }
    this.#paragraphs = [];
    this.update(paragraphs);
    this.#root.classList.toggle("long", blocks.length > LONG);
    this.#root.replaceChildren(...stretches);
  }

  /** @param {Paragraph[]} paragraphs */
  update(paragraphs = this.#paragraphs) {
    for (const paragraph of paragraphs) {
      this.#paragraphs[paragraph.number] = paragraph;
      this.#paint(paragraph);
    }
  }

  /** @param {Mark} mark */
  #isShown = (mark) => mark.state === "accepted" || !this.hiddenKinds.has(mark.kind);

  /** @param {Paragraph} paragraph */
  #paint({ number, runs, marks }) {
    /** @type {Set<Mark>} */
    const reachable = new Set();
    const nodes = runs.flatMap(([text, places, style, sentence]) => {
      const over = places.map((place) => marks[place]).filter(this.#isShown);
      if (!text && !over.length) return [];
      const node = over.length ? this.#marked(text, over, reachable) : element("span", "", text);
      node.dataset.id ??= `${number}-${sentence}`;
      if (style) node.className += ` ${style}`;
      if (this.#chosen === `${number}-${sentence}`) node.classList.add("picked");
      return node;
    });
    this.#elements[number].replaceChildren(...nodes);
  }

  /** The first piece of each mark is its button. @param {string} text @param {Mark[]} over @param {Set<Mark>} reachable */
  #marked(text, over, reachable) {
    const [mark] = over;
    const chosen = over.find((it) => it.id === this.#chosen);
    const classes = {
      [mark.state]: true,
      advice: !mark.applied,
      wide: isWide(mark.kind),
      handle: !text,
      "in-wide": text && over.some((it) => isWide(it.kind) && it.state === "open"),
      chosen: chosen === mark,
      "in-chosen": chosen && chosen !== mark && chosen.state === "open",
      "in-change": chosen && chosen !== mark && chosen.state === "open" && chosen.applied,
    };
    const names = Object.entries(classes).flatMap(([name, holds]) => (holds ? name : []));
    const node = element("mark", names.join(" "), text);
    node.dataset.id = mark.id;
    if (!reachable.has(mark)) {
      reachable.add(mark);
      const about = `${nameOf(mark.kind)}, ${mark.state === "open" ? "to decide" : mark.state}`;
      node.setAttribute(text.trim() ? "aria-description" : "aria-label", about);
      node.role = "button";
      node.tabIndex = 0;
      if (chosen === mark) node.ariaCurrent = "true";
    }
    return node;
  }

  /** Marks one finding or sentence as the chosen one, and brings it into view. @param {string} id */
  choose(id) {
    const hadFocus = this.#root.contains(document.activeElement);
    const touched = [this.#chosen, id].filter(Boolean).map((it) => this.#paragraphs[placeOf(it)[0]]);
    this.#chosen = id;
    this.update(touched.filter(Boolean));
    if (hadFocus) this.focus();
    const node = this.#node();
    const { top = 0, bottom = 0 } = node?.getBoundingClientRect() ?? {};
    const card = byId("card");
    const floor = getComputedStyle(card).position === "fixed" ? card.getBoundingClientRect().top : innerHeight;
    const ceiling = byId("bar").getBoundingClientRect().bottom;
    if (node && (top < ceiling + 8 || bottom > floor - (floor - ceiling) / 6)) node.scrollIntoView({ block: "center" });
  }

  #node() {
    const [number] = placeOf(this.#chosen);
    const found = this.#chosen && this.#elements[number]?.querySelector(".chosen[role], .picked");
    return found instanceof HTMLElement ? found : null;
  }

  focus() {
    this.#node()?.focus({ preventScroll: true });
  }

  get marks() {
    return this.#paragraphs.flatMap((it) => it.marks);
  }

  /** @param {string} id */
  has(id) {
    return Boolean(this.#paragraphs[placeOf(id)[0]]?.marks.some((it) => it.id === id && this.#isShown(it)));
  }

  /**
   * The open finding after or before one, going round at the ends. If that one has gone, its sentence stands for it.
   * @param {string} id @param {1 | -1} step
   */
  openBeside(id, step) {
    const marks = step > 0 ? this.marks : this.marks.reverse();
    const [number, sentence] = placeOf(id);
    const isReached = (/** @type {Mark} */ it) => {
      const [itsNumber, itsSentence] = placeOf(it.id);
      return step * (itsNumber - number || itsSentence - sentence) >= 0;
    };
    const from = id ? marks.findIndex((it) => it.id === id) + 1 || marks.findIndex(isReached) : 0;
    const isOpen = (/** @type {Mark} */ it) => it.state === "open" && this.#isShown(it);
    return (marks.slice(Math.max(from, 0)).find(isOpen) ?? marks.find(isOpen))?.id ?? "";
  }

  /** @param {string} id @param {1 | -1} step */
  sentenceBeside(id, step) {
    const all = this.#paragraphs.flatMap(({ number, runs }) => [...new Set(runs.map((run) => `${number}-${run[3]}`))]);
    return all.at((all.indexOf(placeOf(id).join("-")) + step) % all.length) ?? "";
  }
}
