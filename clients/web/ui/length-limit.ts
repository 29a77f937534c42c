// A limit on a text box's length that refuses. A browser's own cuts off a paste without a word.

type Box = HTMLInputElement | HTMLTextAreaElement;

const limits: WeakMap<Box, number> = new WeakMap();

/** Why a text is too long, or nothing. Characters are counted as the server counts them. */
export function lengthFault(text: string, limit: number) {
  const length = text.length > limit ? [...text].length : 0;
  if (length <= limit) return "";
  const [most, has] = [limit, length].map((count) => count.toLocaleString("en"));
  return `Use at most ${most} characters. This has ${has}.`;
}

/** A `ref` for a text box. While it holds too much it says so, and its form cannot be sent. */
export function lengthLimit(limit: number) {
  // Preact calls a ref again whenever it is a new function, so each drawing checks the box.
  return (box: Box | null) => {
    if (!box) return;
    if (!limits.has(box)) box.addEventListener("input", () => check(box) && box.reportValidity());
    limits.set(box, limit);
    check(box);
  };
}

function check(box: Box) {
  const fault = lengthFault(box.value, limits.get(box) ?? Infinity);
  // A box that is within its limit may have been given some other fault, which must stay.
  if (fault || box.hasAttribute("data-too-long")) box.setCustomValidity(fault);
  return box.toggleAttribute("data-too-long", fault !== "");
}
