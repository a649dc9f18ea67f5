const typeBlocks = (markdown: string) =>
  [...markdown.matchAll(/^```ts\n(.*?)^```/gms)].map(([, code]) => code).join("\n");

const declaredNames = (markdown: string) =>
  [...typeBlocks(markdown).matchAll(/^(?:export )?(?:interface|type) (\w+)/gm)].map(([, name]) => name);

/** The document `times` over. Each copy has types, keys, methods and headings of its own. */
export function scaledSpec(markdown: string, vendor: string, times: number): string {
  const names = new RegExp(`\\b(?:${declaredNames(markdown).join("|")})\\b`, "g");
  const body = markdown.slice(markdown.indexOf("\n## ", markdown.indexOf("\n## ") + 1));
  const copy = (index: number) =>
    body
      .replace(names, `$&V${index}`)
      .replaceAll(`${vendor}/`, `${vendor}/v${index}/`)
      .replaceAll(`x-${vendor}-`, `x-${vendor}-v${index}-`)
      .replace(/^## .*/gm, `$& V${index}`);
  return markdown + Array.from({ length: times - 1 }, (_, index) => copy(index + 1)).join("\n");
}

/** What the peer starts from: the declarations, already cut out, with MCP's types as empty stand-ins. */
export function declarationsOf(documents: readonly string[]): string {
  // Two specs may declare one name.
  const ownNames = (text: string, index: number) =>
    text.replace(
      new RegExp(`(?<!MCP\\.)\\b(?:${["_", ...declaredNames(text)].join("|")})\\b`, "g"),
      `$&S${index}`,
    );
  const markdown = documents.map(ownNames).join("\n");
  const code = typeBlocks(markdown).replace(/\bMCP\.(\w+)/g, "Mcp$1");
  const declared = new Set(declaredNames(markdown));
  const foreign = new Set(code.match(/\bMcp\w+|\bResourceLink\b/g)?.filter((name) => !declared.has(name)));
  const standIns = [...foreign].map((name) => `interface ${name} {}\n`).join("");
  return (standIns + code).replace(/^(?=interface |type )/gm, "export ");
}
