import { distinct } from "../../collections.js";
import { code } from "../../text/wording.js";
import type { ModelType } from "../../model/model.js";
import { expectedOf, listChoices } from "../../schema/expected.js";
import { literalsOf, refName, type Schema } from "../../schema/schema.js";
import { nodesOf } from "../../schema/walk.js";
import type { Part } from "./page.js";

/** What a value is, with other types by name. */
function described(schema: Schema): string {
  if (schema.$ref) return code(refName(schema.$ref));
  if (schema.anyOf) return listChoices(schema.anyOf.map(described));
  if (schema.allOf) {
    // The fields of an inline part are in the table, so "and an object" would add nothing.
    const parts = distinct(schema.allOf.map(described));
    return parts.filter((part) => parts.length === 1 || part !== "an object").join(" and ");
  }
  const literals = literalsOf(schema);
  if (literals) return listChoices(literals.map((value) => code(JSON.stringify(value))));
  if (schema.prefixItems) {
    const rest = schema.items ? [`then each ${described(schema.items)}`] : [];
    return `an array of ${[...schema.prefixItems.map(described), ...rest].join(", ")}`;
  }
  const plain = schema.type ? expectedOf(schema, new Map()) : "any value";
  const each = schema.items ?? schema.additionalProperties;
  return each && Object.keys(each).length > 0
    ? `${plain}, each ${schema.items ? "item" : "value"} ${described(each)}`
    : plain;
}

function notesOn({ description, default: initial, deprecated }: Schema): string {
  const defaulted =
    initial !== undefined &&
    !/default/i.test(description ?? "") &&
    `Defaults to ${code(JSON.stringify(initial))}.`;
  return [deprecated && "Deprecated.", description, defaulted].filter(Boolean).join(" ");
}

/** What tells one arm of a union from the others. */
function armLabel(arm: Schema, index: number): string {
  const tag = Object.entries(arm.properties ?? {}).find(
    ([, value]) => value && (value.const ?? value.enum) !== undefined,
  );
  return tag?.[1] ? `${code(tag[0])} is ${described(tag[1])}` : `alternative ${index + 1}`;
}

function fieldRows(schema: Schema, path: string, when: string): string[][] {
  if (schema.allOf) return schema.allOf.flatMap((part) => fieldRows(part, path, when));
  if (schema.anyOf) {
    const objects = schema.anyOf.filter((arm) => arm.type !== "null");
    return objects.flatMap((arm, index) =>
      fieldRows(arm, path, objects.length > 1 ? armLabel(arm, index) : when),
    );
  }
  if (schema.items) return fieldRows(schema.items, `${path}[]`, when);
  const needed = new Set(schema.required);
  return Object.entries(schema.properties ?? {}).flatMap(([key, field]) => {
    const here = path ? `${path}.${key}` : key;
    if (!field) return [[code(here), "absent", "", when, ""]];
    const required = needed.has(key) ? "yes" : "";
    return [[code(here), described(field), required, when, notesOn(field)], ...fieldRows(field, here, when)];
  });
}

export function typePart({ name, schema }: ModelType): Part {
  const rows = fieldRows(schema, "", "");
  const head = ["Field", "Value", "Required", "When", "Notes"];
  const used = head.map((_, column) => rows.some((row) => row[column]));
  const shown = (cells: string[]) => cells.filter((_, column) => used[column]);
  const within = nodesOf(schema).flatMap((node) => node["x-within"] ?? []);
  return {
    heading: [3, code(name)],
    paragraphs: [
      notesOn(schema),
      !schema.properties && `It is ${described(schema)}.`,
      ...within.map(({ expected }) => `Its validator also expects ${expected}.`),
    ],
    table: { head: shown(head), rows: rows.map(shown) },
  };
}
