/** `text` as inline code in a message, whatever backticks it holds. */
export function code(text: string, longest = 160): string {
  const shown =
    text.length > longest
      ? `${Array.from(text.slice(0, longest + 1))
          .slice(0, -1)
          .join("")}…`
      : text || " ";
  const fence = "`".repeat(Math.max(0, ...(shown.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  const padding = fence.length > 1 ? " " : "";
  return fence + padding + shown + padding + fence;
}

/** "a, b and c", cut short after `most`. */
export function listed(items: readonly string[], conjunction = "and", most = 6): string {
  const shown =
    items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length > 1
    ? `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}`
    : shown.join("");
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const sentence = (text: string): string => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
