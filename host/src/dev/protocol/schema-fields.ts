import { isRecord, listAt, type Params, valueAt } from "@extgen/sdk/internal";
import { type Choice, type Field, type Primitive, type Variant, isPrimitive } from "./fields.js";

/** Past these, a schema is left to the JSON view. A `$ref` may lead back to itself. */
const [maxDepth, maxArms, maxSteps] = [8, 32, 20_000];

const examples = new Map<unknown, string>([
  ["email", "name@example.com"],
  ["uri", "https://example.com"],
  ["date", "2026-01-31"],
  ["date-time", "2026-01-31T09:30:00Z"],
  ["array", "[]"],
  ["object", "{}"],
]);

/** What to show in an empty field of this format or type. */
export const exampleOf = (kind: unknown): string | undefined => examples.get(kind);

const textAt = (schema: unknown, key: string): string | undefined => {
  const value = valueAt(schema, [key]);
  return typeof value === "string" ? value : undefined;
};

const propertiesOf = ({ properties }: Params): Params => (isRecord(properties) ? properties : {});

const merge = (a: Params, b: Params): Params => ({
  ...a,
  ...b,
  properties: { ...propertiesOf(a), ...propertiesOf(b) },
  required: [...listAt(a, ["required"]), ...listAt(b, ["required"])],
});

/** Reads the JSON Schema of an object as fields. Whatever no control can hold gets one for JSON. */
class SchemaReader {
  readonly #root: unknown;
  #steps = 0;

  constructor(root: unknown) {
    this.#root = root;
  }

  /** The shapes that a schema allows, with its references followed and its combinations multiplied out. */
  armsOf(schema: unknown, depth = 0): Params[] {
    if (!isRecord(schema) || depth > maxDepth || this.#steps++ > maxSteps) return [{}];
    const { $ref, allOf, anyOf, oneOf, ...own } = schema;
    const inner = (part: unknown) => this.armsOf(part, depth + 1);
    const factors = [
      ...(typeof $ref === "string" ? [inner(this.#resolve($ref))] : []),
      ...(Array.isArray(allOf) ? allOf.map(inner) : []),
      ...[anyOf, oneOf].flatMap((arms) =>
        Array.isArray(arms) && arms.length > 0 ? [arms.flatMap(inner)] : [],
      ),
    ];
    return factors.reduce((arms, factor) => this.#combine(arms, factor), [own]);
  }

  fieldsOf(arm: Params): Field[] {
    const required = listAt(arm, ["required"]);
    return Object.entries(propertiesOf(arm)).map(([name, schema]) => {
      const arms = this.armsOf(schema).filter(({ type }) => type !== "null");
      const described = arms.length === 1 ? arms[0] : schema;
      const isRequired = required.includes(name);
      return {
        name,
        title: textAt(schema, "title") ?? name,
        description: textAt(schema, "description") ?? textAt(described, "description"),
        required: isRequired,
        initial: valueAt(described, ["default"]) ?? (isRequired ? onlyValueOf(described) : undefined),
        ...this.#controlOf(arms),
      };
    });
  }

  #combine(arms: readonly Params[], others: readonly Params[]): Params[] {
    this.#steps += arms.length * others.length;
    const isTooMuch = this.#steps > maxSteps;
    return isTooMuch ? [{}] : arms.flatMap((arm) => others.map((other) => merge(arm, other)));
  }

  #controlOf(arms: readonly Params[], isItem = false): Omit<Field, "name" | "title"> {
    const choices = arms.map(choicesOf);
    if (arms.length > 0 && choices.every(({ length }) => length > 0))
      return { control: "choice", choices: choices.flat() };
    const types = new Set(arms.flatMap(({ type }) => type).filter((type) => type !== "null"));
    const [type] = types.size === 1 ? types : [];
    const [{ format, items } = {}] = arms;
    if (type === "string") return { control: "text", example: exampleOf(format) };
    if (type === "number" || type === "integer") return { control: "number" };
    if (type === "boolean") return { control: "switch" };
    const item = type === "array" && !isItem && this.#controlOf(this.armsOf(items), true);
    if (item && item.control !== "json" && item.control !== "switch") return { ...item, multiple: true };
    return { control: "json", example: exampleOf(type) };
  }

  #resolve(reference: string): unknown {
    const [start, ...steps] = reference.split("/");
    const path = steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
    return start === "#" ? valueAt(this.#root, path) : undefined;
  }
}

function choicesOf(arm: Params): Choice[] {
  if (isPrimitive(arm.const)) return [{ value: arm.const, title: textAt(arm, "title") ?? String(arm.const) }];
  const names = listAt(arm, ["enumNames"]);
  return listAt(arm, ["enum"]).flatMap((value, index) =>
    isPrimitive(value) ? [{ value, title: String(isPrimitive(names[index]) ? names[index] : value) }] : [],
  );
}

function onlyValueOf(schema: unknown): Primitive | undefined {
  const [choice, ...others] = isRecord(schema) ? choicesOf(schema) : [];
  return others.length === 0 ? choice?.value : undefined;
}

/** A variant goes by the field that tells it from the others, or else by what it needs. */
function titleOf(fields: readonly Field[]): string {
  const tag = fields.find(({ choices, initial }) => choices?.length === 1 && initial !== undefined);
  if (tag) return `${tag.name}: ${tag.choices?.[0]?.title}`;
  const required = fields.filter((field) => field.required);
  return (required.length > 0 ? required : fields).map(({ name }) => name).join(", ") || "No arguments";
}

const describesOtherKeys = ({ additionalProperties, patternProperties }: Params): boolean =>
  [additionalProperties, patternProperties].some((part) => isRecord(part) && Object.keys(part).length > 0);

/** The shapes that a schema allows, each as one schema of an object. */
export const shapesOf = (schema: unknown, reader = new SchemaReader(schema)): Params[] =>
  reader.armsOf(schema).slice(0, maxArms);

export function readSchema(schema: unknown): { variants: Variant[]; isOpen: boolean } {
  const reader = new SchemaReader(schema);
  const arms = shapesOf(schema, reader);
  const variants = arms.map((arm) => {
    const fields = reader.fieldsOf(arm);
    const title = textAt(arm, "title");
    return { title: title && title !== textAt(schema, "title") ? title : titleOf(fields), fields };
  });
  return { variants, isOpen: arms.some(describesOtherKeys) };
}
