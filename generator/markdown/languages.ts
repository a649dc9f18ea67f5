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
