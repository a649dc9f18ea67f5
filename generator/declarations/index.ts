import { isDeepStrictEqual } from "node:util";
import type { Position } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import type { CodeBlock } from "../markdown/document.js";
import type { Definitions, Schema } from "../schema/schema.js";
import { directReferences, mapDeep } from "../schema/walk.js";
import { coreDefinitions } from "../spec/core-schema.js";
import { declarationsIn, type Written } from "./blocks.js";
import { commentBefore } from "./comments.js";
import { compiler } from "./compiler.js";
import { parse } from "./parse.js";
import { applyPhrases } from "./phrases.js";
import { Scope } from "./scope.js";
import { dropCycles, dropDependents } from "./soundness.js";

export interface Declaration {
  name: string;
  schema: Schema;
  /** The text of its leading comment, or "". */
  comment: string;
  block: CodeBlock;
  at: Position;
}

const shapeOf = (schema: Schema): Schema =>
  mapDeep(schema, (node) => ({ ...node, description: undefined, required: node.required?.toSorted() }));

function reportDuplicate(again: Written, first: Written, scope: Scope, reporter: Reporter): void {
  const [before, after] = [scope.schemaOf(first), scope.schemaOf(again)];
  if (!before || !after) return;
  const { source, line } = first.parsed.at(first.node);
  const conflict = "restated-type";
  const code = isDeepStrictEqual(shapeOf(before), shapeOf(after)) ? "repeated-type" : conflict;
  reporter.report(code, again.parsed.at(again.node), { name: again.name, place: `${source.file}:${line}` });
}

/**
 * The types that the `ts` blocks of one document declare, in order. Every reference in them is to
 * one of them, to one of `known`, or to `MCP.X`.
 */
export function readDeclarations(
  blocks: readonly CodeBlock[],
  reporter: Reporter,
  { known = new Map() }: { known?: Definitions } = {},
): Declaration[] {
  const all = blocks.flatMap((block) => declarationsIn(block, reporter));
  const declared = new Map<string, Written>();
  for (const written of all)
    if (declared.get(written.name)?.broken ?? true) declared.set(written.name, written);

  const scope = new Scope(declared, known, reporter);
  const types = new Map<string, Declaration>();
  for (const written of all) {
    const { name, node, parsed, block } = written;
    const first = declared.get(name);
    if (first && first !== written) reportDuplicate(written, first, scope, reporter);
    const schema = first === written && scope.schemaOf(written);
    if (!schema) continue;
    types.set(name, {
      name,
      schema,
      comment: commentBefore(parsed.text, node.pos),
      block,
      at: parsed.at(node),
    });
  }
  dropCycles(types, reporter);
  dropDependents(types, (name) => !declared.has(name) && isOutside(name, known), reporter);
  return [...types.values()];
}

const isOutside = (name: string, known: Definitions): boolean =>
  known.has(name) || coreDefinitions().has(name);

const aliasOpening = "type T = ";

/** The schema of inline code that is a type, such as `{ icon: MCP.Icon }`. Undefined once it is reported. */
export function readTypeExpression(
  text: string,
  at: Position,
  reporter: Reporter,
  known: Definitions,
): Schema | undefined {
  const parsed = parse(aliasOpening + text, { ...at, column: at.column - aliasOpening.length }, reporter);
  if (!parsed) return undefined;
  const [alias, extra] = parsed.file.statements;
  const [problem] = parsed.errors;
  if (problem || extra || !alias || !compiler().isTypeAliasDeclaration(alias)) {
    reporter.report("broken-typescript", at, { reason: problem?.reason ?? "One type expected." });
    return undefined;
  }
  const scope = new Scope(new Map(), known, reporter);
  const schema = scope.attempt("This type", alias.type, parsed, (reading) => reading.read(alias.type));
  return schema && directReferences(schema).every((name) => isOutside(name, known)) ? schema : undefined;
}

/** `schema` with the constraints that `phrase` states in the words of a comment. References need `known`. */
export function constrainedBy(schema: Schema, phrase: string, known?: Definitions): Schema {
  return applyPhrases(schema, phrase, (name) => known?.get(name));
}
