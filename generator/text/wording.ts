/** `text` as inline code, whatever backticks it holds. */
export function fenced(text: string): string {
  const longestRun = (text.match(/`+/g) ?? [""]).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = "`".repeat(longestRun + 1);
  const padding = longestRun > 0 ? " " : "";
  return fence + padding + (text || " ") + padding + fence;
}

export const clipped = (text: string, longest: number): string =>
  text.length > longest ? `${text.slice(0, longest).replace(/\p{Surrogate}$/u, "")}…` : text;

/** A name or value in a message. */
export const code = (text: string): string => fenced(clipped(text, 160));

/** "a, b and c", cut short after `most`. */
export function listed(items: readonly string[], conjunction = "and", most = 6): string {
  const shown =
    items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length > 1
    ? `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}`
    : shown.join("");
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const capitalised = (text: string): string => text.replace(/^./u, (first) => first.toUpperCase());

export const sentence = (text: string): string => `${capitalised(text)}.`;
