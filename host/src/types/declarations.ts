import type { Tool } from "@modelcontextprotocol/client";
import { compile, type JSONSchema } from "json-schema-to-typescript";
import { isVisibleTo } from "../core/ui-resource.js";
import { documented, LibraryInput, type Scope } from "./library-input.js";
import { keyOf, literalOf, typeNameOf } from "./source-text.js";

export interface Declarations {
  readonly text: string;
  /** What could not be typed. */
  readonly warnings: readonly string[];
}

export const header = "// Written by `extgen-host types` from the server's list of tools. Do not edit.";

const rootName = "ListedTools";

// The types stand outside the module, where a name of the SDK can't hide one of them.
const augmentation = `declare module "@extgen/sdk/app" {
  interface ServerTools extends ${rootName} {}
}
`;

const closedObject = (properties: Record<string, JSONSchema>): JSONSchema => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

/** The library's own layout is Prettier's, whose next version would make every file stale. */
function indented(code: string): string {
  let depth = 0;
  const lines = code
    .split("\n")
    .filter(Boolean)
    .map((line) => {
      const isComment = /^(?:\/\*\*| \*)/.test(line);
      if (line.startsWith("}")) depth--;
      const shown = "  ".repeat(depth) + line.trimEnd();
      if (!isComment && line.endsWith("{")) depth++;
      return depth === 0 && !isComment ? `${shown}\n` : shown;
    });
  return lines.join("\n");
}

/** The declaration file of these tools. Their order makes no difference. */
export async function declarationsOf(tools: readonly Tool[]): Promise<Declarations> {
  const keys: string[] = [];
  const named = new Map<string, () => JSONSchema>();
  const warnings = new Set<string>();
  // The library trips on names such as `__proto__` and `$ref`.
  const standIn = (key: string) => `key${keys.push(key) - 1}`;
  const declare: Scope["declare"] = (wanted, schema) => {
    const base = typeNameOf(wanted);
    let name = base;
    for (let count = 2; named.has(name); count++) name = `${base}${count}`;
    named.set(name, schema);
    return name;
  };

  function entryOf(tool: Tool): JSONSchema {
    const part = (role: "input" | "output", schema: unknown) => {
      const warn = (text: string) => warnings.add(`The ${role} schema of ${literalOf(tool.name)} ${text}`);
      return new LibraryInput(schema, `${tool.name} ${role}`, { standIn, declare, warn }).schema;
    };
    const entry = closedObject({
      input: part("input", tool.inputSchema),
      ...(tool.outputSchema && { output: part("output", tool.outputSchema) }),
      ...(!isVisibleTo("app", tool) && { callable: { tsType: "false" } }),
    });
    return documented(entry, { description: tool.description ?? tool.title });
  }

  const byName = new Map<string, Tool>();
  for (const tool of tools) {
    if (byName.has(tool.name))
      warnings.add(`${literalOf(tool.name)} is listed twice. The last one is typed.`);
    byName.set(tool.name, tool);
  }
  const sorted = [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  const root = closedObject(Object.fromEntries(sorted.map((tool) => [standIn(tool.name), entryOf(tool)])));

  const print = (schema: JSONSchema, name: string) =>
    compile(schema, name, { bannerComment: "", format: false });
  const parts = [await print(root, rootName)];
  // The map grows while it is read, as one type refers to the next.
  for (const [name, schema] of named) parts.push(await print(schema(), name));
  const code = parts.join("").replace(/^key(\d+)(?=\??: )/gm, (_, index) => keyOf(keys[Number(index)] ?? ""));
  return {
    text: `${header}\nimport "@extgen/sdk/app";\n\n${indented(code)}\n${augmentation}`,
    warnings: [...warnings],
  };
}
