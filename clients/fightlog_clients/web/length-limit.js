// A limit on a text box's length that refuses. A browser's own cuts off a paste without a word.

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Box */

/** @type {WeakMap<Box, number>} */
const limits = new WeakMap();

/**
 * Why a text is too long, or nothing. Characters are counted as the server counts them.
 * @param {string} text
 * @param {number} limit
 */
export function lengthFault(text, limit) {
  const length = text.length > limit ? [...text].length : 0;
  if (length <= limit) return "";
  const [most, has] = [limit, length].map((count) => count.toLocaleString("en"));
  return `Use at most ${most} characters. This has ${has}.`;
}

/**
 * While the box holds too much it says so, and its form cannot be sent.
 * @param {Box} box
 * @param {number} limit
 */
export function limitLength(box, limit) {
  if (!limits.has(box)) box.addEventListener("input", () => check(box) && box.reportValidity());
  limits.set(box, limit);
  check(box);
}

/** @param {Box} box */
function check(box) {
  const fault = lengthFault(box.value, limits.get(box) ?? Infinity);
  // A box that is within its limit may have been given some other fault, which must stay.
  if (fault || box.hasAttribute("data-too-long")) box.setCustomValidity(fault);
  return box.toggleAttribute("data-too-long", fault !== "");
}
