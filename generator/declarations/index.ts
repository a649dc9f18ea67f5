import { Node } from "ts-morph";
import type { Position } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { type CodeBlock, isTypeScriptFile } from "../markdown/document.js";
import type { Definitions, Schema } from "../schema/schema.js";
import { coreDefinitions } from "../spec/core-schema.js";
import { nameOf, type ParsedBlock, readBlocks } from "./blocks.js";
import { commentBefore } from "./comments.js";
import type { Declared } from "./names.js";
import { withParsed, wordsIn } from "./parse.js";
import { applyPhrases } from "./phrases.js";
import { typeParametersOf } from "./read-declared.js";
import { readType } from "./read-type.js";
import { Unreadable } from "./reading.js";
import { Scope } from "./scope.js";
import { dropCycles, dropDependents } from "./soundness.js";
import { type UnreadPart, UnreadParts } from "./unread.js";

export interface Declaration {
  name: string;
  schema: Schema;
  /** The text of its leading comment, or "". */
  comment: string;
  /** The names after `extends` or `implements`, or in `A & B`, as they are written. */
  bases: string[];
  block: CodeBlock;
  at: Position;
}

export interface DeclarationOptions {
  /** Types from elsewhere, which the blocks may name. */
  known?: Definitions;
  /** Told of each type or field that could not be read. */
  onUnread?: (part: UnreadPart) => void;
}

function basesOf(node: Node): string[] {
  const type = Node.isTypeAliasDeclaration(node) ? node.getTypeNode() : undefined;
  const parts: Node[] = Node.isInterfaceDeclaration(node)
    ? node.getHeritageClauses().flatMap((clause) => clause.getTypeNodes())
    : Node.isIntersectionTypeNode(type)
      ? type.getTypeNodes()
      : [];
  return parts.flatMap((part) => /^(?:Omit<\s*)?([\w$.]+)/.exec(part.getText())?.[1] ?? []);
}

/** Constants and generic declarations are no types by themselves, and count only through those that use them. */
const isHelper = (declared: Declared): boolean =>
  Node.isVariableDeclaration(declared.node) || typeParametersOf(declared).some((it) => !it.getDefault());

function reportUnused(helpers: readonly Declared[], blocks: readonly ParsedBlock[], scope: Scope): void {
  if (helpers.length === 0) return;
  const mentions = new Map<string, number>();
  for (const word of blocks.flatMap(({ text }) => wordsIn(text)))
    mentions.set(word, (mentions.get(word) ?? 0) + 1);
  for (const { name, node, parsed, broken } of helpers) {
    const own = wordsIn(node.getText()).filter((word) => word === nameOf(node)).length;
    if (broken || mentions.get(nameOf(node)) !== own) continue;
    const place = { type: name, path: [], block: parsed.block };
    const amongTypes = parsed.declarations.some((it) => !Node.isVariableDeclaration(it.node));
    if (!Node.isVariableDeclaration(node))
      scope.skip(place, node, new Unreadable(node, "it is generic, and no type uses it"));
    else if (amongTypes && !isTypeScriptFile(parsed.at.source))
      scope.unread.add(place, node.getText(), "unread-statement", scope.at(node), {});
  }
}

/**
 * The types that `ts` blocks declare, in order. The blocks may be from several files, which can
 * import from each other. Every reference in the types is to one of them, to a known type, or to `MCP.X`.
 */
export function readDeclarations(
  blocks: readonly CodeBlock[],
  reporter: Reporter,
  { known = new Map(), onUnread }: DeclarationOptions = {},
): Declaration[] {
  const unread = new UnreadParts(reporter);
  const parsed = readBlocks(blocks, unread);
  const scope = new Scope(parsed, known, unread);
  const { declared } = scope.names;
  const types = new Map<string, Declaration>();
  for (const it of declared) {
    const {
      name,
      node,
      parsed: { text, block },
    } = it;
    const schema = !isHelper(it) && scope.schemaOf(it);
    if (schema)
      types.set(name, {
        name,
        schema,
        comment: commentBefore(text, node.getPos()),
        bases: basesOf(node),
        block,
        at: scope.at(node),
      });
  }
  for (const { name, schema, node } of scope.instances.named.values())
    types.set(name, {
      name,
      schema,
      comment: "",
      bases: [],
      block: scope.blockOf(node).block,
      at: scope.at(node),
    });
  reportUnused(declared.filter(isHelper), parsed, scope);

  const ownNames = new Set(declared.map(({ name }) => name));
  dropCycles(types, unread);
  dropDependents(
    types,
    (name) => !ownNames.has(name) && (known.has(name) || coreDefinitions().has(name)),
    unread,
  );
  for (const part of unread.all) onUnread?.(part);
  return [...types.values()];
}

const aliasOpening = "type T$ = ";

/** The schema of inline code that is a type, such as `{ icon: MCP.Icon }`. Undefined once any part of it is reported. */
export function readTypeExpression(
  text: string,
  at: Position,
  reporter: Reporter,
  known: Definitions,
): Schema | undefined {
  const start = { ...at, column: at.column - aliasOpening.length };
  const block: CodeBlock = { kind: "code", language: "ts", text: aliasOpening + text, at: start };
  return withParsed(block, reporter, (parsed) => {
    const [node, extra] = parsed.file.getStatements();
    const [error] = parsed.errors;
    if (error || extra || !Node.isTypeAliasDeclaration(node)) {
      reporter.report("broken-typescript", at, { reason: error?.reason ?? "One type expected." });
      return undefined;
    }
    const only: ParsedBlock = { ...parsed, block, declarations: [] };
    only.declarations.push({ localName: node.getName(), node, parsed: only, broken: false });
    const scope = new Scope([only], known, new UnreadParts(reporter));
    const schema = scope.attempt({ type: "This type", path: [], block }, node, (reading) =>
      readType(node.getTypeNodeOrThrow(), reading),
    );
    return scope.unread.all.length === 0 && scope.instances.named.size === 0 ? schema : undefined;
  });
}

/** `schema` with the constraints that `phrase` states in the words of a comment. References need `known`. */
export function constrainedBy(schema: Schema, phrase: string, known?: Definitions): Schema {
  return applyPhrases(schema, phrase, (name) => known?.get(name));
}
