import type { Source } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { type Example, type Extract, formatVersion } from "../model/facts.js";
import type { Model } from "../model/model.js";
import { bareShapes } from "../model/stored.js";
import { Citations } from "./citations.js";
import { linkConstants, linkLimits } from "./constants.js";
import { withCoreTypes } from "./core-types.js";
import { applyErrata } from "./errata.js";
import { linkErrors, linkResultTypes } from "./errors.js";
import { checkExamples } from "./example-check.js";
import { groupIntoExtensions, withCapabilities } from "./extensions.js";
import { linkGaps } from "./gaps.js";
import { withoutIgnored } from "./ignoring.js";
import { reportLeftovers } from "./leftovers.js";
import type { Linking } from "./linking.js";
import { linkOperations } from "./operations.js";
import { refineTypes } from "./refinements.js";
import { linkRules } from "./rules.js";
import { linkSlots, reboundExamples, withParties } from "./slots.js";
import { readSupplements } from "./supplements.js";
import { TypeTable } from "./type-table.js";

export interface LinkInput {
  name: string;
  link?: string;
  extract: Extract;
  supplements: readonly Source[];
}

function suppliedExamples(table: TypeTable, { supplements, reporter }: Linking): Example[] {
  return supplements.directives.example.flatMap(({ example: target, value, at }): Example[] => {
    const section = table.types.get(target)?.section;
    if (section !== undefined)
      return [{ bindings: [{ target, as: "type", path: [] }], value, section, origin: "supplement", at }];
    reporter.report("target-gone", at, { kind: "type", target });
    return [];
  });
}

/** Joins an extract with its supplements, and checks every reference between them. */
export function linkSpec(
  { name, link, extract: published, supplements: sources }: LinkInput,
  reporter: Reporter,
): Model {
  const declared = new Map(published.types.map((type) => [type.name, type.schema]));
  const supplements = readSupplements(sources, declared, reporter);
  const identifier = supplements.directives.identifier.at(-1)?.identifier ?? published.identifier;
  const extract = withoutIgnored({ ...published, identifier }, supplements.directives.ignore, reporter);
  const citations = new Citations(published);
  const linking: Linking = { name, extract, supplements, citations, reporter };
  citations.check(supplements, reporter);

  const grouping = groupIntoExtensions(linking);
  const table = new TypeTable(linking, grouping.extensionOf);
  const slots = linkSlots(linking, table, grouping.extensionOf);
  const operations = linkOperations(linking, table, slots, grouping.extensionOf);
  const [errors, resultTypes] = [linkErrors(linking, table), linkResultTypes(linking, table)];
  applyErrata(table, linking);
  refineTypes(table, slots, linking);

  const model: Model = {
    format: "extgen-model",
    formatVersion,
    name,
    title: extract.title,
    link,
    identifier,
    extensions: withCapabilities(grouping, slots, linking),
    ...withCoreTypes(table, { slots: withParties(slots, operations), operations, errors, resultTypes }),
    gaps: linkGaps(grouping, linking),
    rules: linkRules(grouping, linking),
    limits: linkLimits(linking),
    constants: linkConstants(linking),
    sections: extract.sections,
    tables: extract.tables,
    statements: extract.statements,
    examples: [...reboundExamples(extract, slots), ...suppliedExamples(table, linking)],
    unread: extract.unread,
    upstream: bareShapes(published),
  };
  reportLeftovers(model, linking);
  checkExamples(model, model.examples, reporter);
  return model;
}
