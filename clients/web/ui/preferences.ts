// What this browser's owner has turned off. Everything starts on.

import { signal } from "@preact/signals";

export type Preference = "sound" | "keys";

/** The values stay in storage, which other tabs share. This tells their readers of a change. */
const changes = signal(0);

export function isOn(name: Preference) {
  changes.value;
  return localStorage.getItem(`fightlog.${name}`) !== "off";
}

export function flip(name: Preference) {
  localStorage.setItem(`fightlog.${name}`, isOn(name) ? "off" : "on");
  changes.value += 1;
}
