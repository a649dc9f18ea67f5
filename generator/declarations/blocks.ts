import {
  type ClassDeclaration,
  type EnumDeclaration,
  type InterfaceDeclaration,
  Node,
  type Statement,
  ts,
  type TypeAliasDeclaration,
  type VariableDeclaration,
} from "ts-morph";
import { type CodeBlock, isTypeScriptFile } from "../markdown/document.js";
import { parse, parseAll, type Parsed, positionOf } from "./parse.js";
import { repaired } from "./repair.js";
import type { UnreadParts } from "./unread.js";

export type TypeDeclaration =
  InterfaceDeclaration | TypeAliasDeclaration | EnumDeclaration | ClassDeclaration;

/** A block that holds declarations or imports, and is no sample code. */
export interface ParsedBlock extends Parsed {
  block: CodeBlock;
  declarations: Written[];
}

/** A type or a constant as it is written. */
export interface Written {
  /** After the namespaces around it, as in `Jobs.Status`. */
  localName: string;
  node: TypeDeclaration | VariableDeclaration;
  parsed: ParsedBlock;
  /** It has been reported as broken, and only its name counts. */
  broken: boolean;
}

/** A class that only lists typed fields says what an interface would. */
function isDataClass(node: Node): boolean {
  const members = Node.isClassDeclaration(node) && node.getName() ? node.getMembers() : [];
  const isField = (it: Node) =>
    Node.isPropertyDeclaration(it) && !it.isStatic() && !it.hasInitializer() && it.getTypeNode();
  return members.length > 0 && members.every(isField);
}

export const nameOf = (node: Written["node"]): string => node.getName() ?? "";

const isTypeDeclaration = (node: Node): node is TypeDeclaration =>
  Node.isInterfaceDeclaration(node) ||
  Node.isTypeAliasDeclaration(node) ||
  Node.isEnumDeclaration(node) ||
  isDataClass(node);

const isFiller = (node: Node): boolean =>
  Node.isImportDeclaration(node) || Node.isExportDeclaration(node) || Node.isEmptyStatement(node);

/** Members with no type around them, such as `limit?: number`. */
const looseMember = /^(?:readonly )?(?:[\w$]+|"[^"\n]*"|'[^'\n]*')\??:/;
const isSketch = (statement: Statement): boolean =>
  Node.isBlock(statement) ||
  looseMember.test(statement.getSourceFile().getFullText().slice(statement.getStart()));

/** Whether a statement does something when run, as opposed to stating a type, a signature or plain data. */
function runs(statement: Statement): boolean {
  if (Node.isFunctionDeclaration(statement)) return statement.hasBody();
  if (!Node.isVariableStatement(statement))
    return !(Node.isModuleDeclaration(statement) || isSketch(statement) || isTypeDeclaration(statement));
  const pending: Node[] = statement.getDeclarations().flatMap((it) => it.getInitializer() ?? []);
  for (const node of pending) {
    const { compilerNode } = node;
    if (ts.isCallLikeExpression(compilerNode) && !Node.isBinaryExpression(node)) return true;
    if (ts.isFunctionLike(compilerNode) || Node.isAwaitExpression(node)) return true;
    pending.push(...node.forEachChildAsArray());
  }
  return false;
}

const declarationStart =
  /^[+ \t]*(?:export\s+)?(?:declare\s+)?(?:interface|type|enum|namespace|module|global)\s/m;

function isSampleCode({ text, errors: [error] }: Parsed, statements: readonly Statement[]): boolean {
  // From a syntax error on, the parser takes the pieces of a declaration for statements that run.
  const sound = statements.filter((statement) => !error || statement.getStart() < error.offset);
  const opensDeclaration = text.slice(sound[0]?.getStart()).search(declarationStart) === 0;
  return sound.slice(error && opensDeclaration ? 1 : 0).some(runs);
}

/** The named things that a statement declares, or undefined for any other statement. */
function namedIn(statement: Statement, prefix = ""): Pick<Written, "localName" | "node">[] | undefined {
  const named = (node: Written["node"]) => ({ localName: prefix + nameOf(node), node });
  if (isTypeDeclaration(statement)) return [named(statement)];
  if (Node.isVariableStatement(statement)) return statement.getDeclarations().map(named);
  if (!Node.isModuleDeclaration(statement) || !statement.hasNamespaceKeyword()) return undefined;
  return statement.getStatements().flatMap((it) => namedIn(it, `${prefix}${statement.getName()}.`) ?? []);
}

/** Whether one of the block's syntax errors is in this declaration, or cuts it short. */
function isBroken(node: Node, parsed: Parsed, unread: UnreadParts): boolean {
  if (parsed.errors.length === 0) return false;
  const text = node.getText();
  if (Node.isVariableDeclaration(node))
    return parsed.errors.some(({ offset }) => node.containsRange(offset, offset));
  const runsOn = /[^;}]$/.test(text) && /^[ \t]*[^\s/]/.test(parsed.text.slice(node.getEnd()));
  return runsOn || parse({ text, at: parsed.at }, unread.reporter)?.errors.length !== 0;
}

function readBlock(block: CodeBlock, original: Parsed, unread: UnreadParts): ParsedBlock | undefined {
  const { reporter } = unread;
  const declares = declarationStart.test(block.text);
  const { parsed, slips } = declares
    ? repaired(original, (text) => parse({ text, at: block.at }, reporter))
    : { parsed: original, slips: [] };
  const at = (place: Node | number) => positionOf(parsed, place);
  const placeOf = (type: string) => ({ type, path: [], block });
  const isModule = isTypeScriptFile(block.at.source);
  const statements = parsed.file.getStatements().filter((statement) => !isFiller(statement));
  const [first] = statements;
  const [error] = parsed.errors;

  if (first && !declares && isSketch(first)) {
    reporter.report("pseudo-code", at(first), {});
    return undefined;
  }
  if (!isModule && (isSampleCode(parsed, statements) || (error && !declares))) {
    for (const node of statements.filter(isTypeDeclaration)) {
      const name = nameOf(node);
      unread.add(placeOf(name), node.getText(), "type-in-sample", at(node.getNameNode() ?? node), { name });
    }
    return undefined;
  }

  if (slips.length > 0) {
    const place = positionOf(original, original.errors[0]?.offset ?? 0);
    reporter.report("repaired-typescript", place, { slips: slips.join(" and ") });
  }
  const culprit = error && statements.find((statement) => statement.getEnd() >= error.offset);
  if (culprit && isSketch(culprit) && culprit.getStart() < error.offset)
    reporter.report("pseudo-code", at(culprit), {});
  else if (error) unread.add(placeOf(""), block.text, "broken-typescript", at(error.offset), error);

  const result: ParsedBlock = { ...parsed, block, declarations: [] };
  for (const statement of statements) {
    const named = namedIn(statement);
    for (const it of named ?? [])
      result.declarations.push({ ...it, parsed: result, broken: isBroken(it.node, parsed, unread) });
    if (named || error || (isModule && runs(statement))) continue;
    if (isSketch(statement)) reporter.report("pseudo-code", at(statement), {});
    else if (declares) unread.add(placeOf(""), statement.getText(), "unread-statement", at(statement), {});
  }
  return result;
}

/** The blocks that declare something. Sample code is passed over, and whatever else is skipped is reported. */
export function readBlocks(blocks: readonly CodeBlock[], unread: UnreadParts): ParsedBlock[] {
  const parsed = parseAll(blocks, unread.reporter);
  return blocks.flatMap((block, index) => (parsed[index] && readBlock(block, parsed[index], unread)) ?? []);
}
