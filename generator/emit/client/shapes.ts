import { camelCase } from "change-case";
import { expectedAbsent, expectedOf } from "../../schema/expected.js";
import { literalsOf, own, refName, refTo, type Schema } from "../../schema/schema.js";
import { capitalised } from "../../text/wording.js";
import { literalKey } from "../code-text.js";
import { inline, quote } from "../validators/code.js";
import { acceptsAnything, isLeaf, ownTest } from "../validators/leaf-tests.js";
import type { Scope } from "../validators/scope.js";
import { tagOf } from "../validators/tags.js";

type Members = Record<string, string | undefined>;

/** On one line where it fits. */
function listText(open: string, parts: readonly string[], close: string): string {
  const line = `${open}${parts.join(", ")}${close}`;
  if (line.length <= 80 && !line.includes("\n")) return line;
  const lines = parts.map((part) => `  ${part.replaceAll("\n", "\n  ")},\n`);
  return `${open.trim()}\n${lines.join("")}${close.trim()}`;
}

/** An object literal of members that are code already. */
export function objectText(members: Members): string {
  const parts = Object.entries(members).flatMap(([key, text]) =>
    text ? [`${literalKey(key)}: ${text}`] : [],
  );
  return parts.length === 0 ? "{}" : listText("{ ", parts, " }");
}

/** One `Shape` table. Equal ones are the same object. */
export class Table {
  uses = 0;
  /** The constant that holds it, once it has one. */
  name: string | undefined;

  constructor(
    readonly id: number,
    readonly label: string,
    readonly parts: Parts,
  ) {}
}

/** A string is code already. */
type Part = string | Table | Table[] | Parts | undefined;
interface Parts {
  [key: string]: Part;
}

function partText(part: Part, tableText: (table: Table) => string): string | undefined {
  if (typeof part !== "object") return part;
  if (part instanceof Table) return tableText(part);
  if (Array.isArray(part)) return listText("[", part.map(tableText), "]");
  return objectText(
    Object.fromEntries(Object.entries(part).map(([key, it]) => [key, partText(it, tableText)])),
  );
}

/** Writes schemas as the runtime's `Shape` tables. Ask for every table first, and then for their code. */
export class ShapeWriter {
  private readonly named = new Map<string, Table>();
  private readonly tables = new Map<string | undefined, Table>();

  constructor(private readonly scope: Scope) {}

  /** The table of a type, for one use. */
  use(type: string): Table {
    const table = this.shapeOf(refTo(type), type);
    table.uses++;
    return table;
  }

  /** A table with one use stands there, since names compress badly. Any other is declared, after those that it needs. */
  codeOf(table: Table): string {
    if (table.name) return table.name;
    const text = partText(table.parts, (part) => this.codeOf(part)) ?? "";
    if (table.uses < 2) return text;
    const stem = camelCase(table.label.replace(/[^A-Za-z]+/g, " ")).slice(0, 50);
    table.name = this.scope.program.identifiers.claim(`${stem || "some"}Shape`);
    this.scope.helpers.push(`const ${table.name}: shapes.Shape = ${text};`);
    return table.name;
  }

  /** `label` names a new table. */
  private shapeOf(schema: Schema, label: string): Table {
    const { definitions } = this.scope.program;
    if (schema.$ref) {
      const type = refName(schema.$ref);
      const table = this.named.get(type) ?? this.shapeOf(definitions.get(type) ?? {}, type);
      this.named.set(type, table);
      return table;
    }
    const expected = expectedOf(schema, definitions);
    if (isLeaf(schema)) return this.tableOf(expected.replace(/^an? /, ""), this.kindOf(schema, expected));
    const list = (parts: Schema[] | undefined) => parts?.map((part) => this.shapeOf(part, `${label}Part`));
    const plain = schema.anyOf ? this.tagSchema(schema.anyOf) : schema;
    return this.tableOf(label, {
      ...this.kindOf(plain, expected),
      ...this.fieldsOf(plain, label),
      items:
        schema.items && !acceptsAnything(schema.items)
          ? this.shapeOf(schema.items, `${label}Item`)
          : undefined,
      allOf: list(schema.allOf),
      anyOf: list(schema.anyOf),
    });
  }

  /** A union's tag is checked before its arms, so that an unknown one is told all the choices. */
  private tagSchema(arms: readonly Schema[]): Schema {
    const tag = tagOf(arms, this.scope.program.definitions);
    if (!tag) return {};
    const choices = [...tag.cases.keys()].filter((value) => value !== undefined);
    return {
      type: "object",
      properties: { [tag.key]: { enum: choices } },
      required: tag.cases.has(undefined) ? [] : [tag.key],
    };
  }

  /** Most shapes are of a plain object, which goes without saying. */
  private kindOf(schema: Schema, expected: string): Parts {
    const isPlainObject = schema.type === "object" && !schema.minProperties && !literalsOf(schema);
    return isPlainObject && expected === "an object"
      ? {}
      : { test: this.testOf(schema), expected: quote(expected) };
  }

  private testOf(schema: Schema): string | undefined {
    const test = inline(ownTest(schema, "value", this.scope));
    if (test === "true") return undefined;
    const [, called] = /^(\w+)\(value\)$/.exec(test) ?? [];
    return called ?? `(${test.includes("value") ? "value: unknown" : ""}) => ${test}`;
  }

  private fieldsOf({ properties = {}, required = [] }: Schema, label: string): Parts {
    const field = (key: string): [string, Table] => {
      const schema = own(properties, key) ?? {};
      if (!schema)
        return [key, this.tableOf("absent", { test: "() => false", expected: quote(expectedAbsent) })];
      return [key, this.shapeOf(schema, label + capitalised(camelCase(key)))];
    };
    const fields = (keys: string[]) => (keys.length > 0 ? Object.fromEntries(keys.map(field)) : undefined);
    const isRequired = new Set(required);
    return {
      required: fields(required),
      optional: fields(Object.keys(properties).filter((key) => !isRequired.has(key))),
    };
  }

  private tableOf(label: string, parts: Parts): Table {
    const held: Table[] = [];
    const key = partText(parts, (part) => {
      held.push(part);
      return `#${part.id}`;
    });
    const known = this.tables.get(key);
    if (known) return known;
    const table = new Table(this.tables.size, label, parts);
    this.tables.set(key, table);
    for (const part of held) part.uses++;
    return table;
  }
}
