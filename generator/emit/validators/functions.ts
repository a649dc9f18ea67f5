import { pascalCase } from "change-case";
import { refName, type Schema } from "../../schema/schema.js";
import type { Body, Clause, Context } from "./body.js";
import { block, single } from "./code.js";
import { plainBody } from "./containers.js";
import { isLeaf } from "./leaf-tests.js";
import type { Passes, Scope } from "./scope.js";
import { unionBody } from "./unions.js";

const maxNameLength = 60;
const plainListKeywords = new Set(["type", "items", "description", "default", "deprecated"]);

const flatParts = (schema: Schema): Schema[] => schema.allOf?.flatMap(flatParts) ?? [schema];

/** The name of a plain list, whose functions all its uses in a file share. */
function listName(schema: Schema): string | undefined {
  const { items } = schema;
  if (!items || Object.keys(schema).some((keyword) => !plainListKeywords.has(keyword))) return undefined;
  if (items.$ref) return `${refName(items.$ref)}List`;
  return items.type && Object.keys(items).length === 1 ? `${items.type}List` : undefined;
}

/** Adds the two functions of `body` to the file. */
export function writeHelpers(name: string, body: Body, scope: Scope): Passes {
  const { identifiers } = scope.program;
  const passes = { is: identifiers.claim(`is${name}`), explain: identifiers.claim(`explain${name}`) };
  const place = scope.runtime("Place");
  scope.helpers.push(
    block(`function ${passes.is}(value: unknown): boolean`, body.is).join("\n"),
    block(`function ${passes.explain}(value: unknown, at: ${place}): void`, body.explain).join("\n"),
  );
  return passes;
}

const asName = (label: string): string =>
  pascalCase(label.replace(/[^A-Za-z\d]+/g, " "), { mergeAmbiguousCharacters: true });

function passesOf(schema: Schema, name: string, scope: Scope): Passes {
  if (schema.$ref) {
    const type = refName(schema.$ref);
    return { is: scope.pass(type, "is"), explain: scope.pass(type, "explain") };
  }
  const list = listName(schema);
  if (!list) return writeHelpers(name, bodyOf(schema, name, scope), scope);
  const id = schema.items?.$ref ?? list;
  const passes = scope.sharedPasses.get(id) ?? writeHelpers(asName(list), bodyOf(schema, name, scope), scope);
  scope.sharedPasses.set(id, passes);
  return passes;
}

/** Both passes over `schema`. The helpers that they call are added to the file, with names that start with `name`. */
export function bodyOf(schema: Schema, name: string, scope: Scope): Body {
  const context: Context = {
    scope,
    passes: (inner, label) => passesOf(inner, (name + asName(label)).slice(0, maxNameLength), scope),
  };
  if (schema.anyOf && !isLeaf(schema)) return unionBody(schema, context);
  const parts = flatParts(schema);
  // One part is written in place. More would narrow `value` in ways that may not compile.
  const main = parts.find((part) => part.type === "object") ?? (isLeaf(schema) || schema.type ? schema : {});
  const others = parts
    .filter((part) => part !== main)
    .map((part): Clause => {
      const { is, explain } = context.passes(part, part.anyOf ? "variant" : "part");
      return { test: single(`${is}(value)`), explain: [`${explain}(value, at);`] };
    });
  return plainBody(main, others, context);
}
