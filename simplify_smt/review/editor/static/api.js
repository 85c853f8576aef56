// The server's answers, as answers.py makes them, and the way to ask for them.

/**
 * @typedef {"open" | "accepted" | "rejected"} State
 * @typedef {{id: string, kind: string, state: State, applied: boolean}} Mark
 * @typedef {[text: string, marks: number[], style: string, sentence: number]} Run
 * @typedef {{number: number, runs: Run[], marks: Mark[]}} Paragraph
 * @typedef {[name: string, key: string, number: number | null, marker: string]} Container
 * @typedef {[role: string, within: Container[], content: number | string]} Block
 * @typedef {{version: string, grade: number | null, before: number | null, target: number, saved: boolean,
 *   undo: string | null, redo: string | null}} Figures
 * @typedef {{id: string, name: string, format: string, path: string | null, download: string, level: string,
 *   levels: string[], rewriter: boolean, trackChanges: boolean, projectFolder: string, resumeAt: string, notices: string[],
 *   blocks: Block[], paragraphs: Paragraph[], figures: Figures}} Doc
 * @typedef {{document: Doc | null, paragraphs: Paragraph[], figures: Figures, message: string, at: string}} Update
 * @typedef {[text: string, change: "" | "del" | "ins" | "mark"]} Piece
 * @typedef {{number: number, name: string, sentence: Piece[], brief: boolean}} Fix
 * @typedef {{id: string, kind: string, state: State, rule: string, reason: string, own: boolean, sentence: Piece[],
 *   fixes: Fix[], words: string | null, toTypeOver: string, scopes: string[], like: number}} Card
 * @typedef {{id: string, name: string, upload: boolean, grade: number | null, left: number | null,
 *   saved: boolean, problem: string}} ListedFile
 * @typedef {{files: ListedFile[], limits: Record<string, number>, tables: string[]}} Listing
 * @typedef {{choice: "accept" | "reject" | "reopen" | "reword" | "rewrite", fix?: number, text?: string,
 *   all?: boolean, scope?: string}} Choice
 */

export const CHANGED_ON_DISK = 409;
export const GONE = 410;

export class Failure extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

/** @param {string} path @param {Blob | object} [body] */
async function request(path, body) {
  const sent = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(`api/files${path}`, sent).catch(() => null);
  if (!response || response.status === 403) {
    throw new Failure(
      "simplify-smt review has stopped. Your decisions are kept: start it again, and open the address that it prints",
    );
  }
  if (!response.ok) {
    const answer = await response.json().catch(() => ({ error: "something went wrong; the terminal has the details" }));
    throw new Failure(answer.error, response.status);
  }
  return response;
}

/** @param {string} path @param {Blob | object} [body] */
const json = async (path, body) => (await request(path, body)).json();

/** @returns {Promise<Listing>} */
export const listing = () => json("");

/** @type {(name: string, content: Blob, column: string) => Promise<{id: string}>} */
export const upload = (name, content, column) =>
  json(`?${new URLSearchParams(column ? { name, column } : { name })}`, content);

/** @type {(file: string) => Promise<Listing>} */
export const remove = (file) => json(`/${file}/remove`, {});

/** @type {(file: string) => Promise<Doc>} */
export const open = (file) => json(`/${encodeURIComponent(file)}/document`);

/** @type {(file: string, level: string) => Promise<Doc>} */
export const setLevel = (file, level) => json(`/${file}/level`, { level });

/** @type {(file: string, id: string) => Promise<Card>} */
export const card = (file, id) => json(`/${file}/finding?${new URLSearchParams({ id })}`);

/** @type {(doc: Doc, verb: string, fields: object) => Promise<Update>} */
export const act = (doc, verb, fields) => json(`/${doc.id}/${verb}`, { ...fields, version: doc.figures.version });

/** @type {(file: string) => Promise<{text: string}>} */
export const text = (file) => json(`/${file}/text`);

/** @type {(file: string, trackChanges: boolean) => Promise<Blob>} */
export const download = async (file, trackChanges) => (await request(`/${file}/download`, { trackChanges })).blob();
