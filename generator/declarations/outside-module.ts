import { type Definitions, literalsOf, refName, type Schema } from "../schema/schema.js";

/**
 * Types that are known only as schemas, as a module that the checker can compute with. `fields`
 * leads from the offset of each property back to its schema. Nothing of this text is emitted.
 */
export function outsideModule(definitions: Definitions, prefix: string) {
  let text = 'import * as MCP from "./mcp";\n';
  const fields = new Map<number, Schema | false>();

  function writeAll(parts: readonly Schema[], separator: string): void {
    for (const [index, part] of parts.entries()) {
      text += index === 0 ? "(" : `${separator}(`;
      write(part);
      text += ")";
    }
  }

  function writeObject({ properties = {}, required = [], additionalProperties }: Schema): void {
    text += "{";
    for (const [key, field] of Object.entries(properties)) {
      fields.set(text.length, field);
      text += `${JSON.stringify(key)}${required.includes(key) ? "" : "?"}:`;
      write(field);
      text += ";";
    }
    // An index signature would swallow the named keys in `keyof`.
    if (additionalProperties && Object.keys(properties).length === 0) {
      text += "[key: string]:";
      write(additionalProperties);
    }
    text += "}";
  }

  function write(schema: Schema | false): void {
    const literals = schema && literalsOf(schema);
    if (!schema) text += "never";
    else if (schema.$ref) text += refName(schema.$ref);
    else if (literals) text += literals.map((value) => JSON.stringify(value)).join("|");
    else if (schema.anyOf) writeAll(schema.anyOf, "|");
    else if (schema.allOf) writeAll(schema.allOf, "&");
    else if (schema.type === "object") writeObject(schema);
    else if (schema.type === "array") {
      text += "Array<";
      write(schema.prefixItems ? {} : (schema.items ?? {}));
      text += ">";
    } else text += schema.type === "integer" ? "number" : (schema.type ?? "unknown");
  }

  for (const [name, schema] of definitions) {
    text += `export type ${name.slice(prefix.length)} = `;
    write(schema);
    text += ";\n";
  }
  return { text, fields };
}
