import { accepts } from "../schema/accepts.js";
import { literalsOf, own, refName, type Schema } from "../schema/schema.js";

/** JSON that can stand in a comment. */
const json = (value: unknown): string =>
  JSON.stringify(value).replaceAll("*/", "*\\/").replaceAll("@", "\\u0040");

/** The same regular expression, with nothing that would end a tag or its comment. */
const patternText = (pattern: string): string =>
  pattern.replace(/(?<=\*)\/|(?<=\s)@|^[ @]| $|[^\S ]/g, (character) =>
    character === "/" ? "\\/" : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

const numericTags = [
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "multipleOf",
  "minLength",
  "maxLength",
  "minProperties",
] as const;

/** By JSDoc tag, what the TypeScript of `schema` can't say. */
function constraintsOf(schema: Schema) {
  const isTuple = schema.prefixItems !== undefined;
  const undeclared = schema.required?.filter((key) => !own(schema.properties, key)) ?? [];
  return {
    integer: schema.type === "integer" ? "" : undefined,
    ...Object.fromEntries(numericTags.map((tag) => [tag, schema[tag]])),
    minItems: isTuple ? undefined : schema.minItems,
    maxItems: isTuple && !schema.items ? undefined : schema.maxItems,
    format: schema.format,
    pattern: schema.pattern && patternText(schema.pattern),
    expected: schema["x-expected"],
    required: undeclared.length > 0 ? json(undeclared) : undefined,
  };
}

function tagsOf(schema: Schema): string[] {
  const values = {
    // Of literals, only those that meet the constraints are printed.
    ...(!literalsOf(schema) && constraintsOf(schema)),
    default: schema.default === undefined ? undefined : json(schema.default),
    deprecated: schema.deprecated ? "" : undefined,
  };
  return [
    ...Object.entries(values).flatMap(([tag, value]) =>
      value === undefined ? [] : `@${tag} ${value}`.trim(),
    ),
    ...(schema["x-within"] ?? []).map((rule) => `@within ${json(rule)}`),
  ];
}

const indented = (text: string): string => text.replace(/^/gm, "  ");

/** A comment with the tags of `schema`, and then `end`. A single tag can share its line with code. */
function commentOf(schema: Schema, end: string): string {
  const tags = tagsOf(schema);
  if (tags.length === 0) return "";
  return tags.length === 1
    ? `/** ${tags[0]} */${end}`
    : `/**\n${tags.map((tag) => ` * ${tag}\n`).join("")} */${end}`;
}

const isCompound = (schema: Schema): boolean =>
  Boolean(schema.anyOf ?? schema.allOf) || (literalsOf(schema)?.length ?? 0) > 1;

/** A type inside another, with its tags before it. */
function operand(schema: Schema): string {
  const comment = commentOf(schema, " ");
  return comment || isCompound(schema) ? `(${comment}${typeText(schema)})` : typeText(schema);
}

function membersOf({ properties = {}, required = [], additionalProperties }: Schema): string[] {
  const member = (key: string, schema: Schema | false) =>
    schema ? `${commentOf(schema, "\n")}${key}:${afterColon(schema)};` : `${key}: never;`;
  return [
    ...Object.entries(properties).map(([key, schema]) => {
      const name = /^[A-Za-z_$][\w$]*$/.test(key) ? key : JSON.stringify(key);
      return member(schema && required.includes(key) ? name : `${name}?`, schema);
    }),
    ...(additionalProperties ? [member("[key: string]", additionalProperties)] : []),
  ];
}

function objectText(schema: Schema, { oneLine = true } = {}): string {
  const members = membersOf(schema);
  if (members.length === 0) return "{}";
  const line = members.join(" ").slice(0, -1);
  return oneLine && line.length < 60 && !line.includes("\n")
    ? `{ ${line} }`
    : `{\n${indented(members.join("\n"))}\n}`;
}

function arrayText({ items, prefixItems, minItems = 0 }: Schema): string {
  const list = `${operand(items ?? {})}[]`;
  if (!prefixItems) return list;
  const elements = prefixItems.map((item, index) => operand(item) + (index < minItems ? "" : "?"));
  return `[${[...elements, ...(items ? [`...${list}`] : [])].join(", ")}]`;
}

function unionText(arms: readonly Schema[]): string {
  const texts = arms.map((arm) => (literalsOf(arm) && !commentOf(arm, "") ? typeText(arm) : operand(arm)));
  const line = texts.join(" | ");
  if (line.length < 80 && !line.includes("\n")) return line;
  return `\n${texts.map((text) => indented(`| ${text.replaceAll("\n", "\n  ")}`)).join("\n")}`;
}

const afterColon = (schema: Schema): string => typeText(schema).replace(/^(?!\n)/, " ");

/** The TypeScript of `schema`, without the tags of its outermost node. */
function typeText(schema: Schema): string {
  const literals = literalsOf(schema)?.filter((value) => accepts(schema, value, new Map()));
  if (schema.$ref) return refName(schema.$ref);
  if (literals) return literals.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.anyOf) return unionText(schema.anyOf);
  if (schema.allOf) return schema.allOf.map(operand).join(" & ");
  if (schema.type === "object") return objectText(schema);
  if (schema.type === "array") return arrayText(schema);
  return schema.type === "integer" ? "number" : (schema.type ?? "unknown");
}

/** A declaration that reads back as `schema`, but for its descriptions. */
export function declarationText(name: string, schema: Schema): string {
  const comment = commentOf(schema, "\n");
  return schema.type === "object"
    ? `${comment}interface ${name} ${objectText(schema, { oneLine: false })}`
    : `${comment}type ${name} =${afterColon(schema)};`;
}

/** The type as it can stand in the cell of a table, if it is short and plain enough. */
export function cellText(schema: Schema): string | undefined {
  const text = typeText(schema);
  const isPlain = tagsOf(schema).length === 0 && !/[`\\\n]|\/\*|\s\s/.test(text);
  return isPlain && (schema.$ref || text.length <= 50) ? text : undefined;
}
