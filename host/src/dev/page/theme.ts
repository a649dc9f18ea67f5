import { effect, signal } from "@preact/signals";
import { act } from "./socket.js";
import { connection } from "./store.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = () => (prefersDark.matches ? "dark" : "light");

/** A switched theme is in the address, so that a reload keeps it. */
export const theme = signal<"light" | "dark">(
  (["light", "dark"] as const).find((name) => location.hash === `#${name}`) ?? systemTheme(),
);

/** Keeps the page and the Apps in one theme, which is the system's until the user switches it. */
export function followTheme(): void {
  prefersDark.addEventListener("change", () => (theme.value = systemTheme()));
  effect(() => {
    document.documentElement.dataset.theme = theme.value;
    history.replaceState(null, "", theme.value === systemTheme() ? location.pathname : `#${theme.value}`);
    if (connection.value === "open") act("setTheme", { theme: theme.value });
  });
}
