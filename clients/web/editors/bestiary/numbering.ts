/**
 * Names for newcomers, which go on from their namesakes': "Wolf", then "Wolf 2" and "Wolf 3".
 */
export function numbered(name: string, count: number, taken: string[]) {
  const numbers = taken.map((other) => {
    if (other === name) return 1;
    const [, start, number] = /^(.*) (\d{1,6})$/.exec(other) ?? [];
    return start === name ? Number(number) : 0;
  });
  const last = Math.max(0, ...numbers);
  if (count === 1 && last === 0) return [name];
  return Array.from({ length: count }, (_, index) => `${name} ${last + index + 1}`);
}
