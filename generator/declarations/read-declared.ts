import { pascalCase } from "change-case";
import { type EnumDeclaration, Node, ts, type TypeNode, type TypeParameterDeclaration } from "ts-morph";
import { refName, type Schema } from "../schema/schema.js";
import { commentOn } from "./comments.js";
import type { Declared } from "./names.js";
import { readComputedMember } from "./read-computed.js";
import { readInterface } from "./read-object.js";
import { readMemberType, readType } from "./read-type.js";
import { NeedsArguments, type Reading, refuse, withinLimits } from "./reading.js";
import { type Member, oneOfValues, unionOf } from "./shapes.js";

export const typeParametersOf = ({ node }: Declared): TypeParameterDeclaration[] =>
  Node.isTypeParametered(node) ? node.getTypeParameters() : [];

/** A schema has no `undefined`, so it is each field of such a type that becomes optional. */
export function allowsUndefined({ node }: Declared): boolean {
  const type = Node.isTypeAliasDeclaration(node) ? node.getTypeNode() : undefined;
  return Node.isUnionTypeNode(type) && type.getTypeNodes().some((arm) => Node.isUndefinedKeyword(arm));
}

function readEnum(node: EnumDeclaration, { scope }: Reading): Schema {
  const arms = node.getMembers().map((member) => {
    const value = scope.checker.valueOf(member);
    if (value === undefined || (typeof value === "number" && !Number.isFinite(value)))
      refuse(member, "an enum member that has no constant value");
    return scope.annotate(oneOfValues([value]), commentOn(member), member);
  });
  return arms.length > 0 ? unionOf(arms) : refuse(node, "an empty enum");
}

function readBody({ node, additions }: Declared, reading: Reading): Schema {
  if (Node.isEnumDeclaration(node)) return readEnum(node, reading);
  if (Node.isTypeAliasDeclaration(node)) return readType(node.getTypeNodeOrThrow(), reading);
  return readInterface(
    [node, ...additions.map((it) => it.node)].filter(
      (it) => Node.isInterfaceDeclaration(it) || Node.isClassDeclaration(it),
    ),
    reading,
  );
}

/** `reading`, with the parameters of `declared` bound to `given`, and to their defaults after those. */
function bound(declared: Declared, given: readonly Member[], use: Node, reading: Reading): Reading {
  const parameters = typeParametersOf(declared);
  const mismatch = () => refuse(use, `${declared.localName} with ${given.length} type arguments`);
  if (given.length > parameters.length) mismatch();
  const typeArguments = new Map<string, Member>();
  const inside = { ...reading, typeArguments };
  for (const [index, parameter] of parameters.entries())
    typeArguments.set(
      parameter.getName(),
      given[index] ?? readMemberType(parameter.getDefault() ?? mismatch(), inside),
    );
  return inside;
}

function readAnnotated(declared: Declared, reading: Reading): Schema {
  return reading.scope.annotate(readBody(declared, reading), commentOn(declared.node), declared.node);
}

/** A declaration on its own, with any type parameters at their defaults. */
export function readDeclared(declared: Declared, reading: Reading): Schema {
  const name = declared.node.getNameNode() ?? declared.node;
  if (Node.isIdentifier(name) && ts.identifierToKeywordKind(name.compilerNode))
    refuse(name, "a type that is named like a keyword");
  return readAnnotated(declared, bound(declared, [], name, reading));
}

const labelOf = ({ schema }: Member): string =>
  schema && schema.$ref
    ? refName(schema.$ref).replace("MCP.", "")
    : pascalCase((schema && schema.type) || "value");

/**
 * A generic declaration with arguments, as in `Page<Note>`. They are put in as schemas, which
 * keeps the constraints that the checker knows nothing of.
 */
export function readInstance(
  declared: Declared,
  use: Node,
  written: readonly TypeNode[],
  reading: Reading,
): Member {
  const given = written.map((argument) => readMemberType(argument, reading));
  for (const { schema } of given) if (schema) withinLimits(schema, use);
  const key = JSON.stringify([declared.name, given]);
  const name = () => `${declared.name}Of${given.map(labelOf).join("And")}`;
  try {
    const schema = reading.scope.instances.once(key, name, use, () =>
      readAnnotated(declared, bound(declared, given, use, reading)),
    );
    return { schema, required: !allowsUndefined(declared) };
  } catch (error) {
    if (error instanceof NeedsArguments) return readComputedMember(use, reading);
    throw error;
  }
}
