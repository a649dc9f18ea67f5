// Controls, line separators, and the marks that reorder text on screen.
const unprintable = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Another party's text on one line, with nothing that a terminal would act on. */
export const printable = (text: string): string =>
  text.replace(/\t|\n */g, " ").replace(unprintable, escaped);

/** Breaks up what a CI runner takes for a command: `::` at the start of a line, and `##[` anywhere. */
export const inert = (text: string): string =>
  text.replace(/:(?=:(?!1\]))/g, ": ").replace(/##(?=(?:vso)?\[)/gi, "## ");

/** A message of several lines for a terminal, with all but the first indented. */
export const printableLines = (text: string): string =>
  text
    .split(/\r?\n/)
    .map((line) => inert(printable(line)))
    .join("\n  ");
