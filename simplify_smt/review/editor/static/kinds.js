/** @type {Record<string, string>} */
const NAMES = {
  edit: "Change",
  rewrite: "Rewrite",
  "long-sentence": "Long sentence",
  "hard-word": "Hard word",
  passive: "Passive",
  "hidden-verb": "Hidden verb",
  "noun-string": "Noun string",
  acronym: "Acronym",
  "house-style": "House style",
  sentence: "Sentence",
};

export const KINDS = Object.keys(NAMES);

/** @param {string} kind */
export const nameOf = (kind) => NAMES[kind] ?? kind;

/** @param {string} kind */
export const isWide = (kind) => kind === "long-sentence" || kind === "rewrite" || kind === "sentence";
