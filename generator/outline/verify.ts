import { isDeepStrictEqual } from "node:util";
import { Reporter } from "../diagnostics/reporter.js";
import { extractSpec } from "../extract/index.js";
import type { Extract, Fact } from "../model/facts.js";
import { factLists } from "../model/map-facts.js";
import { withoutWords } from "../model/stored.js";
import { factKey } from "../spec/statement-index.js";

/** What an outline must keep of a document, by name. */
function contentOf({
  title,
  identifier,
  sections,
  statements: _statements,
  examples: _examples,
  unread: _unread,
  doubts: _doubts,
  ...lists
}: Extract) {
  const bare = (fact: Fact) => ({ ...withoutWords(fact), at: 0, origin: 0, origins: 0, comments: 0 });
  return new Map<string, { value: unknown; fact?: Fact }>([
    ["the title", { value: title }],
    ["the identifier", { value: identifier }],
    ...sections.map((section) => [`the section \`${section.id}\``, { value: section }] as const),
    ...factLists(lists).flatMap(([name, list]) =>
      list.map(
        (fact) => [factKey(fact, name).replace(/s (.*)/s, " `$1`"), { value: bare(fact), fact }] as const,
      ),
    ),
  ]);
}

/** Warns of each fact that reading `outline` back does not give as `extract` has it. */
export function verifyOutline(outline: string, extract: Extract, reporter: Reporter): void {
  const [before, after] = [
    contentOf(extract),
    contentOf(extractSpec({ file: "", text: outline }, new Reporter())),
  ];
  for (const what of new Set([...before.keys(), ...after.keys()])) {
    if (!isDeepStrictEqual(before.get(what)?.value, after.get(what)?.value))
      reporter.report("outline-differs", before.get(what)?.fact?.at, { what });
  }
}
