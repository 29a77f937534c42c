// Numbers and lists, in words.

export function counted(count: number, noun: string) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function duration(seconds: number) {
  const [count, unit] = seconds % 60 ? [seconds, "second"] : [seconds / 60, "minute"];
  return count.toLocaleString("en", { style: "unit", unit, unitDisplay: "long" });
}

const LIST = new Intl.ListFormat("en-GB");

/** "Bram, Wren and Odo", or "Bram, Wren, Odo and 12 others". */
export function inBrief(names: string[], most = 3) {
  const others = names.length - most;
  return LIST.format(others > 1 ? [...names.slice(0, most), `${others} others`] : names);
}
