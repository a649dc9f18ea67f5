import { computed, effect, signal } from "@preact/signals";
import { tell } from "./socket.js";
import { state } from "./store.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = () => (prefersDark.matches ? "dark" : "light");

/** A switched theme is in the address, so that a reload keeps it. */
export const theme = signal<"light" | "dark">(
  (["light", "dark"] as const).find((name) => location.hash === `#${name}`) ?? systemTheme(),
);

/** Keeps the page and the Apps in one theme, which is the system's until the user switches it. */
export function followTheme(): void {
  const setTheme = computed(() => state.value?.actions?.setTheme);
  prefersDark.addEventListener("change", () => (theme.value = systemTheme()));
  effect(() => {
    document.documentElement.dataset.theme = theme.value;
    history.replaceState(null, "", theme.value === systemTheme() ? location.pathname : `#${theme.value}`);
    if (setTheme.value) tell(setTheme.value, { theme: theme.value });
  });
}
