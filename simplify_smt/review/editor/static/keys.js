// The keyboard shortcuts. index.html lists them for the editor.

/** @import {Review} from "./review.js" */
import { byId, typed } from "./dom.js";

/** @param {Review} review @param {(work: () => Promise<void> | void) => void} inTurn */
export function listenForKeys(review, inTurn) {
  /** @type {Record<string, (shifted: boolean) => Promise<void> | void>} */
  const alone = {
    j: () => review.move(1),
    k: () => review.move(-1),
    a: (all) => review.decide({ choice: "accept", all }),
    r: (all) => review.decide({ choice: "reject", all }),
    e: () => review.view.startTyping(),
    w: () => review.view.startRewriting(),
    u: (shifted) => review.travel(!shifted),
    "]": () => review.moveBySentence(1),
    "[": () => review.moveBySentence(-1),
    "?": () => typed("keys", HTMLDialogElement).showModal(),
  };
  for (let place = 0; place < 9; place++) {
    alone[place + 1] = () => review.decide({ choice: "accept", fix: review.view.card?.fixes[place]?.number ?? -1 });
  }
  /** @type {typeof alone} */
  const withControl = { z: alone.u, y: () => review.travel(false), s: () => review.save() };

  addEventListener("keydown", (event) => {
    if (!review.doc || event.altKey || byId("finding").inert || document.querySelector("dialog[open]")) return;
    const isTyping = event.target instanceof Element && event.target.matches("textarea, select, [type=text]");
    const key = event.key.toLowerCase();
    if (key === "escape") {
      if (isTyping && byId("card").contains(document.activeElement)) review.view.stopTyping();
      else review.text.focus();
      return;
    }
    const hasControl = event.ctrlKey || event.metaKey;
    if (isTyping && !(hasControl && key === "s")) return;
    const action = hasControl ? withControl[key] : typed("single-keys", HTMLInputElement).checked && alone[key];
    if (action) {
      event.preventDefault();
      inTurn(() => action(event.shiftKey));
    }
  });
}
