// Holdings as players type them, and how far one is from another. tutor/reading/holdings.py is
// the model, and a test holds the two together.

/** @typedef {{named: string, small: number}} Hand Such as "AJ9", and how many x's. */

const RANKS = "AKQJT98765432";
const BETWEEN_HANDS = /[/|]|\b(?:OPPOSITE|OPP\b\.?|FACING)/;
const SYMBOLS = /[♠♥♦♣♤♡♢♧]/g;
/** @type {Record<string, number>} What it matters whether a card is ours. Any lower one is an x. */
const WEIGHTS = { A: 5, K: 5, Q: 4, J: 3, T: 2, 9: 1, 8: 1 };

/** @param {string} text */
function tidy(text) {
  return text.normalize("NFKC").toUpperCase()
    .replace(/[‐‑‒–—―−]/g, "-")
    .replace(/[\u200b\u200e\u200f\ufeff'"]|\ufe0e|\ufe0f/g, "")
    .replace(SYMBOLS, " ")
    .replaceAll("10", "T")
    .replaceAll("×", "X")
    .trim();
}

/** @param {string} text */
function hand(text) {
  if (!text.trim()) return null;
  const cards = [...text.replace(/^\s*VOID\s*$/, "").replace(/[\s,-]/g, "")];
  const named = [...RANKS].filter((rank) => cards.includes(rank)).join("");
  const small = cards.filter((card) => card === "X").length;
  return named.length + small === cards.length ? { named, small } : null;
}

const size = (/** @type {Hand} */ { named, small }) => named.length + small;

/** @param {Hand} hand */
export function spelt({ named, small }) {
  return named + "x".repeat(small) || "-";
}

/**
 * @param {(Hand | null)[]} hands
 * @returns {hands is Hand[]}
 */
function isPossible(hands) {
  if (!hands.every((each) => each !== null) || hands.length > 2) return false;
  const named = hands.map((each) => each.named).join("");
  const count = hands.reduce((sum, each) => sum + size(each), 0);
  return new Set(named).size === named.length && count > 0 && count <= RANKS.length;
}

/**
 * Two words are two hands, as on the command line. Among more, any gap may part them.
 * @param {string} text
 */
function partings(text) {
  if (BETWEEN_HANDS.test(text)) return [text.split(BETWEEN_HANDS).filter((part) => part.trim())];
  const words = text.split(/\s+/);
  if (words.length === 2) return [words];
  const gaps = [...text.matchAll(/[\s,-]+/g)];
  return [[text], ...gaps.map((gap) => [text.slice(0, gap.index), text.slice(gap.index + 1)])];
}

/**
 * Each way to read the text as two hands, or as one.
 * @param {string} text
 */
export function readings(text) {
  return partings(tidy(text))
    .map((parts) => parts.map(hand))
    .filter(isPossible);
}

/**
 * @param {Hand[]} typed
 * @param {Hand[]} held
 */
function distanceAsSeated(typed, held) {
  const place = (/** @type {Hand[]} */ hands, /** @type {string} */ card) => hands.findIndex((each) => each.named.includes(card));
  let sum = Math.abs(size(typed[0]) - size(held[0])) + Math.abs(size(typed[1]) - size(held[1]));
  for (const [card, weight] of Object.entries(WEIGHTS)) {
    const [ours, theirs] = [place(typed, card), place(held, card)];
    const isAnX = ours < 0 && "98".includes(card) && typed[theirs]?.small > 0;
    if (ours !== theirs && !isAnX) sum += ours < 0 || theirs < 0 ? weight : 1;
  }
  return sum;
}

/**
 * @param {Hand} held
 * @param {Hand} typed
 */
function startsWith(held, typed) {
  const isSmall = (/** @type {string} */ card) => !(card in WEIGHTS);
  const fits = (/** @type {string} */ card, /** @type {number} */ at) => {
    const theirs = held.named[at];
    if (theirs === undefined || card === theirs) return card === theirs;
    return isSmall(card) && (isSmall(theirs) || (card === "X" && "98".includes(theirs)));
  };
  return [...typed.named, ..."X".repeat(typed.small)].every(fits);
}

/**
 * Nought for the same holding, either way round. One hand need only start one of the two.
 * @param {Hand[]} typed
 * @param {Hand[]} held
 */
export function distance(typed, held) {
  const seatings = [held, [...held].reverse()];
  if (typed.length === 2) return Math.min(...seatings.map((each) => distanceAsSeated(typed, each)));
  if (held.some((each) => startsWith(each, typed[0]))) return 0;
  const none = { named: "", small: 0 };
  return Math.min(...held.map((each) => distanceAsSeated([typed[0], none], [each, none])));
}
