import { constrainedBy } from "../../declarations/index.js";
import { expectedOf } from "../../schema/expected.js";
import { type Definitions, familyOf, refName, type Schema } from "../../schema/schema.js";

const bounds = [
  "minLength",
  "maxLength",
  "pattern",
  "format",
  "minProperties",
  "multipleOf",
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
];

/** Whether a schema demands, of the value itself, something that a TypeScript type can't say. */
export function hasConstraint(schema: Schema): boolean {
  const counted = !schema.prefixItems && (schema.minItems !== undefined || Boolean(schema.maxItems));
  if (counted || schema.type === "integer" || bounds.some((keyword) => keyword in schema)) return true;
  return (schema.anyOf ?? schema.allOf ?? []).some(hasConstraint);
}

/** Whether the description already says all that there is to say of a plain value's constraints. */
function isDescribed(schema: Schema, definitions: Definitions): boolean {
  const { type, description } = schema;
  if (!type || !description) return false;
  const described = constrainedBy({ type: familyOf(type) }, description);
  return expectedOf(described, definitions) === expectedOf(schema, definitions);
}

function demands(schema: Schema, definitions: Definitions): string[] {
  const must = (subject: string, node: Schema | undefined) =>
    node && hasConstraint(node) && !isDescribed(node, definitions)
      ? [`${subject} be ${expectedOf(node, definitions)}.`]
      : [];
  return [
    ...must("Must", schema),
    ...[schema, ...(schema.anyOf ?? schema.allOf ?? [])].flatMap((part) => [
      ...must("Each item must", part.items),
      ...must("Each value must", part.additionalProperties),
      ...(part["x-within"] ?? []).map(({ expected }) => `Its validator expects ${expected}.`),
    ]),
  ];
}

function labelOf(arm: Schema, definitions: Definitions): string {
  if (arm.$ref) return `{@link ${refName(arm.$ref)}}`;
  const members = Object.entries(arm.properties ?? {});
  const [key, tag] = members.find(([, member]) => member && member.const !== undefined) ?? [];
  if (tag) return `\`${key}: ${JSON.stringify(tag.const)}\``;
  return arm.required?.[0] ? `With \`${arm.required[0]}\`` : expectedOf(arm, definitions);
}

/** An editor shows no comment that stands on an arm of a union, so those are listed on the union. */
function armNotes(schema: Schema, definitions: Definitions): string[] {
  const inside = [...(schema.allOf ?? []), ...(schema.items ? [schema.items] : [])];
  return [
    ...(schema.anyOf ?? []).flatMap((arm) => {
      const note = `${arm.deprecated ? "Deprecated. " : ""}${arm.description ?? ""}`
        .replace(/\s+/g, " ")
        .trim();
      return note ? [`- ${labelOf(arm, definitions)}: ${note}`] : [];
    }),
    ...inside.flatMap((part) => [
      ...(part.description ? [part.description] : []),
      ...armNotes(part, definitions),
    ]),
  ];
}

/** What surrounds a named type, as opposed to what its schema says. */
export interface Placement {
  paragraphs: (string | undefined)[];
  link?: string;
}

/** The paragraphs of the hover doc of a type or a property. */
export function docOf(schema: Schema, definitions: Definitions, placement?: Placement): string[] {
  // Block tags, such as @example, take all the text after them.
  const [prose, ...ownTags] = (schema.description ?? "").split(/^(?=@\w)/m).map((part) => part.trim());
  const tags = [
    ...ownTags,
    schema.default !== undefined && `@default ${JSON.stringify(schema.default)}`,
    schema.deprecated && "@deprecated",
    placement?.link && `@see ${placement.link}`,
  ];
  const paragraphs = [
    prose,
    armNotes(schema, definitions).join("\n"),
    demands(schema, definitions).join(" "),
    ...(placement?.paragraphs ?? []),
    tags.filter(Boolean).join("\n"),
  ];
  // The compiler obeys `@ts-expect-error` and its like even in a doc comment.
  return paragraphs.flatMap((text) => (text ? [text.replaceAll("@ts-", "\\@ts-")] : []));
}
