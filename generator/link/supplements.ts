import { groupBy } from "../collections.js";
import { readDeclarations } from "../declarations/index.js";
import type { Position, Source } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { readJsonBlock } from "../extract/strict-json.js";
import { type CodeBlock, markedText, plainText, type Table } from "../markdown/document.js";
import { parseMarkdown } from "../markdown/parse.js";
import type { NamedType } from "../model/facts.js";
import type { Definitions } from "../schema/schema.js";
import {
  classifyDirective,
  type DirectiveKind,
  type Directives,
  directiveKinds,
  withModelParties,
} from "./directives.js";

/** The columns that each kind of table must have. The first tells the kind. */
const tableColumns = {
  target: ["doc"],
  limit: ["value", "doc"],
  gap: ["rests on", "doc"],
  rule: ["summary", "enforced by"],
} as const;

type TableKind = keyof typeof tableColumns;
const isTableKind = (column: string): column is TableKind => Object.hasOwn(tableColumns, column);

export interface Row {
  /** The first cell. */
  name: string;
  /** By the column's title in lower case, with code in backticks. */
  cells: ReadonlyMap<string, string>;
  at: Position;
}

/** All the supplements of one spec. */
export interface Supplements {
  types: NamedType[];
  directives: { [Kind in DirectiveKind]: Directives[Kind][] };
  rows: Record<TableKind, Row[]>;
  /** Paragraphs, which may cite statements. */
  prose: { text: string; at: Position }[];
}

function readTable({ header, rows, at }: Table, into: Supplements, reporter: Reporter): void {
  const columns = header.map((cell) => plainText(cell).toLowerCase());
  const [kind = ""] = columns;
  const missing = isTableKind(kind) && tableColumns[kind].find((column) => !columns.includes(column));
  if (!isTableKind(kind) || missing) {
    const problem = missing
      ? `the table needs a column "${missing}"`
      : "a table starts with Target, Limit, Gap or Rule";
    reporter.report("bad-directive", at, { problem });
    return;
  }
  for (const row of rows) {
    const cells = new Map(columns.map((column, index) => [column, markedText(row.cells[index] ?? [])]));
    into.rows[kind].push({ name: plainText(row.cells[0] ?? []), cells, at: row.at });
  }
}

function readDirectives(block: CodeBlock, into: Supplements, reporter: Reporter): void {
  let offset = 0;
  for (const value of readJsonBlock(block, reporter).flatMap((each) =>
    Array.isArray(each) ? each : [each],
  )) {
    const found = classifyDirective(value);
    const start = block.text.indexOf(`"${Object.keys(value ?? {})[0]}"`, offset);
    offset = start < 0 ? offset : start + 1;
    const at = { ...block.at, line: block.at.line + block.text.slice(0, offset).split("\n").length - 1 };
    if ("problem" in found) reporter.report("bad-directive", at, found);
    else (into.directives[found.kind] as object[]).push({ ...withModelParties(value as object), at });
  }
}

/** A second directive on one target would replace the first in silence. */
function reportRepeats({ slot, operation, extension }: Supplements["directives"], reporter: Reporter): void {
  const targets = [
    ...slot.map(({ slot: key, on, at }) => ({ target: `the key \`${key}\` on ${on}`, at })),
    ...operation.map(({ operation: id, at }) => ({ target: `the operation \`${id}\``, at })),
    ...extension.map(({ extension: id, at }) => ({ target: `the extension \`${id}\``, at })),
  ];
  for (const [target, [, again]] of groupBy(targets, (each) => each.target)) {
    if (again) reporter.report("bad-directive", again.at, { problem: `${target} already has a directive` });
  }
}

export function readSupplements(
  sources: readonly Source[],
  known: Definitions,
  reporter: Reporter,
): Supplements {
  const read: Supplements = {
    types: [],
    directives: Object.fromEntries(
      directiveKinds.map((kind) => [kind, []]),
    ) as unknown as Supplements["directives"],
    rows: { target: [], limit: [], gap: [], rule: [] },
    prose: [],
  };
  const sectionOfBlock = new Map<CodeBlock, string>();
  for (const source of sources) {
    const before = read.directives.section.length;
    for (const block of parseMarkdown(source, reporter)) {
      if (block.kind === "table") readTable(block, read, reporter);
      if (block.kind === "paragraph") read.prose.push({ text: markedText(block.inlines), at: block.at });
      if (block.kind !== "code") continue;
      if (block.language === "json") readDirectives(block, read, reporter);
      if (block.language === "ts")
        sectionOfBlock.set(block, read.directives.section.slice(before).at(-1)?.section ?? "");
    }
  }
  reportRepeats(read.directives, reporter);
  if (sectionOfBlock.size === 0) return read;
  const before = reporter.diagnostics.length;
  read.types = readDeclarations([...sectionOfBlock.keys()], reporter, { known }).map(
    ({ name, schema, block, at }) => ({
      name,
      schema,
      section: sectionOfBlock.get(block) ?? "",
      origin: "supplement",
      at,
    }),
  );
  // A spec's missing type is its author's to mend. A supplement's is ours, and would loosen a validator.
  for (const found of reporter.diagnostics.slice(before))
    if (found.code === "missing-type") found.severity = "error";
  return read;
}
