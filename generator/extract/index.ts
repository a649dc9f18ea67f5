import { readDeclarations } from "../declarations/index.js";
import type { UnreadPart } from "../declarations/unread.js";
import type { Source } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { isTypeScriptFile } from "../markdown/document.js";
import { canonical } from "../model/canonical.js";
import { type Extract, formatVersion, type NamedType, type Unread } from "../model/facts.js";
import { explicitBlocks } from "../outline/explicit-blocks.js";
import { readWire } from "../outline/read.js";
import { discussionIn } from "./binding/discussion.js";
import { declares } from "./binding/example-blocks.js";
import { bind } from "./binding/index.js";
import { documentSentences } from "./binding/sentences.js";
import { joinDocuments } from "./join-documents.js";
import { type Outline, outlineOf } from "./outline.js";
import { commentsOf } from "./prose/comments.js";
import { readStatements } from "./statements.js";
import { readTables } from "./tables.js";

/** All that one document says, exactly as published. It may be spread over several files. */
export function extractSpec(source: Source | readonly Source[], reporter: Reporter): Extract {
  const blocks = explicitBlocks(outlineOf(joinDocuments([source].flat(), reporter)));
  const outline = blocks.rest;
  const tables = readTables(outline, reporter);
  const statements = readStatements(outline, tables);

  const isDiscussion = discussionIn(outline);
  const sectionOfBlock = new Map(
    outline.placed.flatMap(({ block, section }) =>
      block.kind === "code" && declares(block) && !isDiscussion(section) ? [[block, section] as const] : [],
    ),
  );
  const unread: Unread[] = [];
  const onUnread = ({ block, ...part }: UnreadPart) =>
    unread.push({ ...part, section: sectionOfBlock.get(block) ?? "", origin: "declared" });
  // A `schema.ts` is the source of the types that the markdown repeats, so it names them first.
  const code = [...sectionOfBlock.keys()];
  const sourceFirst = new Set([...code.filter(({ at }) => isTypeScriptFile(at.source)), ...code]);
  const declarations = readDeclarations([...sourceFirst], reporter, { onUnread }).map((declaration) => ({
    ...declaration,
    section: sectionOfBlock.get(declaration.block) ?? "",
  }));
  const declared = declarations.map(
    ({ name, schema, section, at }): NamedType => ({
      name,
      schema,
      comments: commentsOf(schema),
      section,
      origin: "declared",
      at,
    }),
  );
  const infer = (part: Outline, types: readonly NamedType[]) =>
    bind(part, types, documentSentences(outline, statements, declarations), reporter);
  const blockOf = new Map(declarations.map(({ name, block }) => [name, block]));
  const wire = readWire({ blocks, declared, blockOf, tables }, infer, reporter);
  const { title, sections } = outline;
  return canonical({
    format: "extgen-extract",
    formatVersion,
    title,
    sections,
    ...wire,
    tables,
    statements,
    ...(unread.length > 0 && { unread }),
  });
}
