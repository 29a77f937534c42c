/**
 * Names for newcomers, which go on from their namesakes': "Wolf", then "Wolf 2" and "Wolf 3".
 * @param {string} name
 * @param {number} count
 * @param {string[]} taken
 */
export function numbered(name, count, taken) {
  const numbers = taken.map((other) => {
    if (other === name) return 1;
    const [, start, number] = /^(.*) (\d{1,6})$/.exec(other) ?? [];
    return start === name ? Number(number) : 0;
  });
  const last = Math.max(0, ...numbers);
  if (count === 1 && last === 0) return [name];
  return Array.from({ length: count }, (_, index) => `${name} ${last + index + 1}`);
}
