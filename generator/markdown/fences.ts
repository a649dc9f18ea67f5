const aliases = new Map([
  ["typescript", "ts"],
  ["mts", "ts"],
  ["cts", "ts"],
  ["jsonc", "json"],
  ["json5", "json"],
  ["javascript", "js"],
]);

/** The language of an info string such as `TypeScript title="a.ts"`, `json{2}` or `{.ts}`. */
export function languageOf(info: string): string {
  const name = /^[\s{.]*(?:language-)?([\w+#-]*)/.exec(info)?.[1]?.toLowerCase() ?? "";
  return aliases.get(name) ?? name;
}

export interface Fence {
  /** What stands before it on its first line: indentation, and perhaps a list marker. */
  lead: string;
  marker: string;
  language: string;
  text: string;
  /** How many characters were taken from the start of each line. */
  indent: number;
  /** The index of its closing line, or -1. */
  end: number;
}

const opener = /^([ \t]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?)(`{3,}(?!`)|~{3,})(.*)$/s;

export const indentOf = (line: string): number => line.search(/[^ \t]|$/);

/** The fence that opens at `start`, however far it is indented. Those in block quotes are left to remark. */
export function fenceAt(lines: readonly string[], start: number): Fence | undefined {
  const [, lead = "", marker, info = ""] = opener.exec(lines[start] ?? "") ?? [];
  if (!marker || (marker.startsWith("`") && info.includes("`"))) return undefined;
  const closes = (line: string) =>
    indentOf(line) < lead.length + 4 && line.includes(marker) && /^(?:`+|~+)$/.test(line.trim());
  let end = start + 1;
  while (end < lines.length && !closes(lines[end] ?? "")) end++;
  const body = lines.slice(start + 1, end);
  const indent = body.reduce(
    (least, line) => (line.trim() ? Math.min(least, indentOf(line)) : least),
    lead.length,
  );
  const text = body.map((line) => line.slice(indent)).join("\n");
  return { lead, marker, language: languageOf(info), text, indent, end: end < lines.length ? end : -1 };
}
