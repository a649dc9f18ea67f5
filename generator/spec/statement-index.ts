import * as z from "zod/mini";
import {
  type Comment,
  type Extract,
  type Fact,
  formatVersion,
  type Statement,
  type Unread,
} from "../model/facts.js";
import { factLists, mapFacts } from "../model/map-facts.js";
import { withoutProse } from "../model/stored.js";
import { isJsonObject, own } from "../schema/schema.js";
import { uniqueIds } from "../unique-names.js";
import { comment, fact, statements, unread } from "./stored-shapes.js";
import type { FileKind } from "./versioned-json.js";

/** `spec/NAME/statements.json`: what an outline leaves out, and citations and the diff need. It holds no sentence. */
export interface StatementIndex {
  formatVersion: typeof formatVersion;
  statements: Statement[];
  /** By the name of the type. */
  comments: Record<string, Comment[]>;
  /** For each fact that upstream does not declare outright, what it was read from. */
  origins: Record<string, Pick<Fact, "origin" | "origins">>;
  /** What upstream declares that could not be read, and so is not in the outline. */
  unread?: Unread[];
}

export const indexFileName = "statements.json";

export const indexKind: FileKind<StatementIndex> = {
  name: "statement index",
  version: formatVersion,
  shape: z.object({
    formatVersion: z.literal(formatVersion),
    statements,
    comments: z.record(z.string(), z.array(comment)),
    origins: z.record(z.string(), z.object({ origin: fact.origin, origins: fact.origins })),
    unread,
  }),
};

/** A name for a fact that is unique in its document, such as `types Pin`. */
export const factKey = (
  fact: Fact & { id?: string; name?: string; resultType?: string },
  list: string,
): string => `${list} ${fact.id ?? fact.name ?? fact.resultType}`;

export function indexOf(extract: Extract): StatementIndex {
  const { statements, unread, examples: _, ...outlined } = extract;
  const origins = factLists(outlined).flatMap(([name, list]) =>
    list
      .filter(({ origin, origins }) => origin !== "declared" || origins)
      .map((each) => [factKey(each, name), { origin: each.origin, origins: each.origins }]),
  );
  const comments = extract.types.flatMap(({ name, comments }) =>
    comments?.length ? [[name, comments]] : [],
  );
  return {
    formatVersion,
    statements,
    comments: Object.fromEntries(comments),
    origins: Object.fromEntries(origins),
    unread,
  };
}

/** The index of a document as it is stored, with one entry on each line so that a diff of it reads well. */
export function indexText(extract: Extract): string {
  const json = (value: unknown) => JSON.stringify(value);
  const lines = (entries: string[]) => `${entries.map((entry) => `\n    ${entry}`).join(",")}\n  `;
  const parts = Object.entries<unknown>({ ...indexOf(withoutProse(extract)) }).flatMap(([name, part]) => {
    if (Array.isArray(part)) return `  "${name}": [${lines(part.map(json))}]`;
    if (isJsonObject(part))
      return `  "${name}": {${lines(Object.entries(part).map((pair) => pair.map(json).join(": ")))}}`;
    return part === undefined ? [] : `  "${name}": ${json(part)}`;
  });
  return `{\n${parts.join(",\n")}\n}\n`;
}

/** An outline's facts, with what the index says of upstream. Sentences and comments that were added to it stay. */
export function withIndex(outline: Extract, index: StatementIndex): Extract {
  const sections = new Set(["", ...outline.sections.map(({ id }) => id)]);
  const ids = uniqueIds(index.statements.map(({ id }) => id));
  return {
    ...mapFacts(outline, (each, list) => ({ ...each, ...own(index.origins, factKey(each, list)) })),
    statements: [
      ...index.statements.filter(({ section }) => sections.has(section)),
      ...outline.statements.map((statement) => ({ ...statement, id: ids.claim(statement.id) })),
    ],
    unread: index.unread ? [...index.unread, ...(outline.unread ?? [])] : outline.unread,
    types: outline.types.map((type) => {
      const written = type.comments ?? [];
      const isFree = ({ path }: Comment) => !written.some((other) => other.path.join() === path.join());
      const comments = [...(own(index.comments, type.name) ?? []).filter(isFree), ...written];
      return { ...type, ...own(index.origins, factKey(type, "types")), comments };
    }),
  };
}
