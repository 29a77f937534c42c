// Light or dark: the system's choice, until someone makes their own.

const KEY = "fightlog.theme";

export function restoreTheme() {
  document.documentElement.style.setProperty("color-scheme", localStorage.getItem(KEY));
}

export function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const wanted = (localStorage.getItem(KEY) ?? system) === "dark" ? "light" : "dark";
  if (wanted === system) localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, wanted);
  restoreTheme();
}
