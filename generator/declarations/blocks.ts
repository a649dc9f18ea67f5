import type { ts } from "ts-morph";
import type { Reporter } from "../diagnostics/reporter.js";
import type { CodeBlock } from "../markdown/document.js";
import { compiler } from "./compiler.js";
import { parse, type Parsed } from "./parse.js";
import { repaired } from "./repair.js";

export type DeclarationNode = ts.InterfaceDeclaration | ts.TypeAliasDeclaration | ts.EnumDeclaration;

/** A declaration as it is written. */
export interface Written {
  name: string;
  node: DeclarationNode;
  parsed: Parsed;
  block: CodeBlock;
  /** It has been reported as broken, and only its name counts. */
  broken: boolean;
}

function isDeclaration(node: ts.Node): node is DeclarationNode {
  const ts = compiler();
  return ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isEnumDeclaration(node);
}

/** Whether a statement does something when run, as opposed to stating a type, a signature or plain data. */
function runs(statement: ts.Statement): boolean {
  const ts = compiler();
  if (ts.isFunctionDeclaration(statement)) return statement.body !== undefined;
  if (!ts.isVariableStatement(statement)) {
    return !(isDeclaration(statement) || ts.isModuleDeclaration(statement) || ts.isBlock(statement));
  }
  const pending: ts.Node[] = statement.declarationList.declarations.flatMap((it) => it.initializer ?? []);
  for (const node of pending) {
    if (ts.isCallLikeExpression(node) && !ts.isBinaryExpression(node)) return true;
    if (ts.isFunctionLike(node) || ts.isAwaitExpression(node)) return true;
    node.forEachChild((child) => void pending.push(child));
  }
  return false;
}

function isFiller(node: ts.Node): boolean {
  const ts = compiler();
  return ts.isImportDeclaration(node) || ts.isExportDeclaration(node) || ts.isEmptyStatement(node);
}

const ellipsis = /\.\.\.|…/y;

/** Reports the first syntax error of a block. Returns whether the errors only come from sketching. */
function reportSyntax({ file, errors: problems, at }: Parsed, reporter: Reporter): boolean {
  const [first] = problems;
  if (!first) return true;
  ellipsis.lastIndex = first.offset;
  const elided = ellipsis.test(file.text);
  const owner = file.statements.find((statement) => statement.end > first.offset);
  const sketched = owner !== undefined && compiler().isBlock(owner) && owner.getStart(file) < first.offset;
  if (elided) reporter.report("pseudo-code", at(first.offset), {});
  else if (!sketched) reporter.report("broken-typescript", at(first.offset), { reason: first.reason });
  return elided || sketched;
}

/** The declarations of one block. Sample code has none, and whatever else is skipped is reported. */
export function declarationsIn(block: CodeBlock, reporter: Reporter): Written[] {
  const written = parse(block.text, block.at, reporter);
  if (!written) return [];
  const { parsed, slips } = /^[+\s]*(?:export )?(?:interface|type|enum) /m.test(block.text)
    ? repaired(written, (text) => parse(text, block.at, reporter))
    : { parsed: written, slips: [] };
  const { file, errors: problems, at } = parsed;
  const statements = file.statements.filter((statement) => !isFiller(statement));
  const nodes = statements.filter(isDeclaration);
  const [first] = statements;
  if (!first) return [];

  const opensDeclaration = /^(?:export\s+)?(?:interface|type)\s/.test(file.text.slice(first.getStart(file)));
  const declares = nodes.length > 0 || opensDeclaration || compiler().isModuleDeclaration(first);
  // From a syntax error on, the parser takes the pieces of a declaration for statements that run.
  const [problem] = problems;
  const sound = problem
    ? statements
        .slice(opensDeclaration ? 1 : 0)
        .filter((statement) => statement.getStart(file) < problem.offset)
    : statements;
  if (!declares || sound.some(runs)) {
    if (compiler().isBlock(first)) reporter.report("pseudo-code", at(first), {});
    for (const { name } of nodes) reporter.report("type-in-sample", at(name), { name: name.text });
    return [];
  }

  if (slips.length > 0)
    reporter.report("repaired-typescript", written.at(written.errors[0]?.offset ?? 0), {
      slips: slips.join(" and "),
    });
  const readable = reportSyntax(parsed, reporter);
  for (const statement of statements) {
    if (readable && compiler().isBlock(statement)) reporter.report("pseudo-code", at(statement), {});
    else if (!problems.length && !isDeclaration(statement))
      reporter.report("unread-statement", at(statement), {});
  }
  return nodes.map((node) => {
    const name = node.name.text;
    const broken = !!problem && parse(node.getText(file), block.at, reporter)?.errors.length !== 0;
    if (broken && readable)
      reporter.report("unsupported-type", at(node), { name, construct: "incomplete types" });
    return { name, node, parsed, block, broken };
  });
}
