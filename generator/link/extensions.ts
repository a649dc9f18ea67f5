import { camelCase, capitalCase } from "change-case";
import { groupBy } from "../collections.js";
import { capabilityOwners } from "../extract/binding/carriers.js";
import type { Extension, ModelSlot } from "../model/model.js";
import { Topics } from "../model/topics.js";
import type { Directives } from "./directives.js";
import type { Linking } from "./linking.js";
import { localName } from "./name-wishes.js";
import { Names } from "./names.js";

export interface Grouping {
  extensions: Extension[];
  /** The name of the extension that a section belongs to, or "". */
  extensionOf: (section: string) => string;
  /** By the extension's name. */
  directiveOf: ReadonlyMap<string, Directives["extension"] | undefined>;
}

type Found = Pick<Extension, "title" | "section" | "support"> & { id: string };

/** A spec with an identifier, or laid out as a proposal, is one extension, unless a table or a supplement divides it. */
function soleExtension({ extract, supplements }: Linking): Found | undefined {
  const { identifier, title, sections, tables } = extract;
  const id = identifier ?? sections.find((section) => section.id === "specification")?.id;
  const isDivided =
    tables.some(({ platforms }) => platforms) ||
    supplements.directives.extension.some(({ extension }) => extension !== id);
  if (!id || isDivided) return undefined;
  return {
    id,
    title: identifier ? capitalCase(localName(identifier)) : title.replace(/^\w+-\d+: /, ""),
    section: "",
  };
}

/** The rows of the platform table, then each top-level section that has facts and no row. */
function findExtensions({ extract }: Linking, topics: Topics): Found[] {
  const rows = extract.tables.filter(({ platforms }) => platforms).flatMap((table) => table.rows);
  const listed = rows.map(({ id, title, section = "", cells }) => ({ id, title, section, support: cells }));
  const covered = new Set(listed.map(({ section }) => topics.top(section)));
  const holding = new Set(
    [...extract.slots, ...extract.operations, ...extract.types].map(({ section }) => topics.top(section)),
  );
  const unlisted = extract.sections.filter(({ id }) => holding.has(id) && !covered.has(id));
  return [...listed, ...unlisted.map(({ id, title }) => ({ id, title, section: id }))];
}

export function groupIntoExtensions(linking: Linking): Grouping {
  const { extract, supplements, reporter } = linking;
  const topics = new Topics(extract.sections);
  const sole = soleExtension(linking);
  const found = sole ? [sole] : findExtensions(linking, topics);
  const names = new Names("extension", reporter);
  const directives = new Map(
    supplements.directives.extension.map((directive) => [directive.extension, directive]),
  );
  const ids = new Set(found.map(({ id }) => id));
  for (const { extension, name, sections = [], at } of directives.values()) {
    if (!ids.has(extension)) reporter.report("target-gone", at, { kind: "extension", target: extension });
    if (name) names.claim(name, at);
    for (const target of sections)
      if (!topics.get(target)) reporter.report("target-gone", at, { kind: "section", target });
  }
  for (const { section: target, at } of supplements.directives.section) {
    if (!topics.get(target)) reporter.report("target-gone", at, { kind: "section", target });
  }

  const owners = new Map<string, string>();
  const directiveOf = new Map<string, Directives["extension"] | undefined>();
  const extensions = found.map(({ id, ...extension }): Extension => {
    const directive = directives.get(id);
    const name = directive?.name ?? names.invent(camelCase(extension.title) || "extension");
    directiveOf.set(name, directive);
    if (extension.section && !owners.has(extension.section)) owners.set(extension.section, name);
    for (const section of directive?.sections ?? []) owners.set(section, name);
    return { name, ...extension, doc: directive?.doc };
  });
  const extensionOf = (section: string) =>
    topics
      .lineage(section)
      .map((id) => owners.get(id))
      .find(Boolean) ??
    (sole && extensions[0]?.name) ??
    "";
  return { extensions, extensionOf, directiveOf };
}

/** Gives each extension the capability whose presence signals it. */
export function withCapabilities(
  { extensions, directiveOf }: Grouping,
  slots: readonly ModelSlot[],
  { extract, reporter }: Linking,
) {
  const capabilities = slots.filter(({ carrier }) => capabilityOwners[carrier]);
  const byExtension = groupBy(capabilities, ({ extension }) => extension);
  return extensions.map((extension): Extension => {
    const { capability: target, at } = directiveOf.get(extension.name) ?? {};
    const chosen = target === undefined ? undefined : capabilities.find(({ name }) => name === target);
    if (target && !chosen) reporter.report("target-gone", at, { kind: "capability", target });
    const own = byExtension.get(extension.name) ?? [];
    const signal =
      chosen ??
      own.findLast(({ key }) => key === extract.identifier) ??
      own.find(({ carrier }) => carrier === "host-capabilities") ??
      own[0];
    return { ...extension, capability: signal?.id };
  });
}
