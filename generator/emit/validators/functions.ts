import { pascalCase } from "change-case";
import { refName, type Schema } from "../../schema/schema.js";
import { plainBody } from "./containers.js";
import type { Context } from "./context.js";
import { isLeaf } from "./leaf-tests.js";
import type { Scope } from "./scope.js";
import { unionBody } from "./unions.js";

const maxNameLength = 60;

const flatParts = (schema: Schema): Schema[] => schema.allOf?.flatMap(flatParts) ?? [schema];

const asName = (label: string): string =>
  pascalCase(label.replace(/[^A-Za-z\d]+/g, " "), { mergeAmbiguousCharacters: true });

/** A list is named for its items where it can be, since other fields will share its function. */
function listName({ items }: Schema): string | undefined {
  if (items?.$ref) return `${refName(items.$ref)}List`;
  return items?.type && Object.keys(items).length === 1 ? `${asName(items.type)}List` : undefined;
}

function contextOf(name: string, scope: Scope, toDictionary?: readonly string[]): Context {
  const extended = (label: string): string =>
    (name + asName(label)).slice(0, Math.max(name.length, maxNameLength));
  return {
    scope,
    toDictionary,
    explainer(inner, label, further) {
      if (inner.$ref) return scope.explainerOf(refName(inner.$ref));
      const innerName = listName(inner) ?? extended(label);
      return scope.helper(innerName, bodyOf(inner, innerName, scope, further), further !== undefined);
    },
    labelled: (label) => contextOf(extended(label), scope),
  };
}

/** The statements that return the mismatches of `value`. The helpers that they call are added to the file. */
export function bodyOf(
  schema: Schema,
  name: string,
  scope: Scope,
  toDictionary?: readonly string[],
): string[] {
  const context = contextOf(name, scope, toDictionary);
  if (schema.$ref) return [`return ${context.explainer(schema, "")}(value);`];
  if (schema.anyOf && !isLeaf(schema)) return unionBody(schema, context);
  const parts = flatParts(schema);
  // One part is written in place. More would narrow `value` in ways that may not compile.
  const main = schema.allOf ? (parts.find((part) => part.type === "object") ?? {}) : schema;
  return plainBody(
    main,
    parts.filter((part) => part !== main),
    context,
  );
}
