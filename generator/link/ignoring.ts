import type { Reporter } from "../diagnostics/reporter.js";
import type { Extract, Fact } from "../model/facts.js";
import { mapFacts, mapSchemas } from "../model/map-facts.js";
import { Topics } from "../model/topics.js";
import { refName, refTo } from "../schema/schema.js";
import { coreDefinitions } from "../spec/core-schema.js";
import type { Directives } from "./directives.js";

/** The extract without the methods, keys, types, errors and sections that supplements say to ignore. */
export function withoutIgnored(
  extract: Extract,
  directives: readonly Directives["ignore"][],
  reporter: Reporter,
): Extract {
  if (directives.length === 0) return extract;
  const topics = new Topics(extract.sections);
  const targets = new Set(directives.map(({ ignore }) => ignore));
  const met = new Set(extract.sections.map(({ id }) => id));
  const kept = <F extends Fact>(facts: readonly F[], namesOf: (fact: F) => string[]): F[] =>
    facts.filter((fact) => {
      const names = [...namesOf(fact), ...topics.lineage(fact.section)].filter((name) => targets.has(name));
      for (const name of names) met.add(name);
      return names.length === 0;
    });
  const types = kept(extract.types, ({ name }) => [name]);
  const slots = kept(extract.slots, ({ id, key }) => [id, key]);
  const operations = kept(extract.operations, ({ id }) => [id]);
  const errors = extract.errors && kept(extract.errors, ({ name }) => [name]);
  const doubts = extract.doubts && kept(extract.doubts, ({ name }) => [name]);
  for (const { ignore: target, at } of directives)
    if (!met.has(target))
      reporter.report("target-gone", at, { kind: "method, key, type, error or section", target });

  const left = new Set([...types.map(({ name }) => name), ...[...slots, ...operations].map(({ id }) => id)]);
  const examples = kept(extract.examples, () => []).flatMap((example) => {
    const bindings = example.bindings.filter(({ as, target }) => as === "core" || left.has(target));
    return bindings.length > 0 || example.bindings.length === 0 ? [{ ...example, bindings }] : [];
  });
  const ungated = operations.map((operation) => ({
    ...operation,
    capability: left.has(operation.capability ?? "") ? operation.capability : undefined,
    errors: operation.errors?.filter((code) => errors?.some((error) => error.code === code)),
  }));
  // What used an ignored type gets MCP's of that name, or else takes any value.
  return mapFacts({ ...extract, types, slots, operations: ungated, errors, doubts, examples }, (fact) =>
    mapSchemas(fact, ({ $ref, ...rest }) => {
      const name = refName($ref ?? "");
      if (!$ref) return rest;
      if (left.has(name) || coreDefinitions().has(name)) return { $ref, ...rest };
      return coreDefinitions().has(`MCP.${name}`) ? { ...refTo(`MCP.${name}`), ...rest } : rest;
    }),
  );
}
