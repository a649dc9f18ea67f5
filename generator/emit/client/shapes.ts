import { camelCase } from "change-case";
import { expectedAbsent, expectedOf } from "../../schema/expected.js";
import { own, refName, type Schema } from "../../schema/schema.js";
import { capitalised } from "../../text/wording.js";
import { literalKey } from "../code-text.js";
import { inline, quote } from "../validators/code.js";
import { acceptsAnything, isLeaf, ownTest } from "../validators/leaf-tests.js";
import type { Scope } from "../validators/scope.js";
import { tagOf } from "../validators/tags.js";

type Members = Record<string, string | undefined>;

/** An object literal of members that are code already. */
export function objectText(members: Members): string {
  const parts = Object.entries(members).flatMap(([key, text]) =>
    text ? [`${literalKey(key)}: ${text}`] : [],
  );
  if (parts.length === 0) return "{}";
  const line = `{ ${parts.join(", ")} }`;
  if (line.length <= 80 && !line.includes("\n")) return line;
  return `{\n${parts.map((part) => `  ${part.replaceAll("\n", "\n  ")},\n`).join("")}}`;
}

/** Writes schemas as the runtime's `Shape` tables. Equal shapes are declared once, after those they use. */
export class ShapeWriter {
  private readonly named = new Map<string, string>();
  private readonly declared = new Map<string, string>();

  constructor(private readonly scope: Scope) {}

  /** The name of the constant that holds the shape. `label` names a new one. */
  shapeOf(schema: Schema, label: string): string {
    const { definitions } = this.scope.program;
    if (schema.$ref) {
      const type = refName(schema.$ref);
      const name = this.named.get(type) ?? this.shapeOf(definitions.get(type) ?? {}, type);
      this.named.set(type, name);
      return name;
    }
    const expected = expectedOf(schema, definitions);
    if (isLeaf(schema))
      return this.declare(expected.replace(/^an? /, ""), {
        test: this.testOf(schema),
        expected: quote(expected),
      });
    const list = (parts: Schema[] | undefined) =>
      parts && `[${parts.map((part) => this.shapeOf(part, `${label}Part`)).join(", ")}]`;
    const plain = schema.anyOf ? this.tagSchema(schema.anyOf) : schema;
    return this.declare(label, {
      test: this.testOf(plain),
      expected: quote(expected),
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

  private testOf(schema: Schema): string | undefined {
    const test = inline(ownTest(schema, "value", this.scope));
    if (test === "true") return undefined;
    const [, called] = /^(\w+)\(value\)$/.exec(test) ?? [];
    return called ?? `(${test.includes("value") ? "value" : ""}) => ${test}`;
  }

  private fieldsOf({ properties = {}, required = [] }: Schema, label: string): Members {
    const field = (key: string): [string, string] => {
      const schema = own(properties, key) ?? {};
      if (!schema)
        return [key, this.declare("absent", { test: "() => false", expected: quote(expectedAbsent) })];
      return [key, this.shapeOf(schema, label + capitalised(camelCase(key)))];
    };
    const fields = (keys: string[]) =>
      keys.length > 0 ? objectText(Object.fromEntries(keys.map(field))) : undefined;
    const isRequired = new Set(required);
    return {
      required: fields(required),
      optional: fields(Object.keys(properties).filter((key) => !isRequired.has(key))),
    };
  }

  private declare(label: string, members: Members): string {
    const text = objectText(members);
    const known = this.declared.get(text);
    if (known) return known;
    const stem = camelCase(label.replace(/[^A-Za-z]+/g, " ")).slice(0, 50);
    const name = this.scope.program.identifiers.claim(`${stem || "some"}Shape`);
    this.declared.set(text, name);
    this.scope.helpers.push(`const ${name}: shapes.Shape = ${text};`);
    return name;
  }
}
