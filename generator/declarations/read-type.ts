import { noCase } from "change-case";
import type { ts } from "ts-morph";
import type { Schema } from "../schema/schema.js";
import { armComments } from "./comments.js";
import { compiler } from "./compiler.js";
import { readMembers } from "./read-object.js";
import { readReference } from "./read-reference.js";
import type { Reading } from "./reading.js";
import { intersectionOf, type Member, objectOf, oneOfValues, unionOf } from "./shapes.js";

function readLiteral({ literal }: ts.LiteralTypeNode, reading: Reading): Schema {
  const ts = compiler();
  if (ts.isStringLiteralLike(literal)) return oneOfValues([literal.text]);
  if (literal.kind === ts.SyntaxKind.NullKeyword) return { type: "null" };
  if (literal.kind === ts.SyntaxKind.TrueKeyword) return oneOfValues([true]);
  if (literal.kind === ts.SyntaxKind.FalseKeyword) return oneOfValues([false]);
  const digits = ts.isPrefixUnaryExpression(literal) ? literal.operand : literal;
  const size = ts.isNumericLiteral(digits) ? Number(digits.text) : Infinity;
  if (!Number.isFinite(size)) return reading.refuse(literal, "a number that JSON can't hold");
  return oneOfValues([digits === literal ? size : 0 - size]);
}

function readTuple(node: ts.TupleTypeNode, reading: Reading): Schema {
  const ts = compiler();
  const prefixItems: Schema[] = [];
  let minItems = 0;
  let items: Schema | undefined;
  for (const element of node.elements) {
    if (items) reading.refuse(element, "a tuple element after a rest element");
    const named = ts.isNamedTupleMember(element) ? element : undefined;
    const marked = ts.isRestTypeNode(element) || ts.isOptionalTypeNode(element) ? element : undefined;
    const schema = reading.read((named ?? marked)?.type ?? element);
    if (named?.dotDotDotToken || ts.isRestTypeNode(element)) {
      if (!schema.items || schema.prefixItems) reading.refuse(element, "a rest element other than ...T[]");
      items = schema.items;
    } else {
      prefixItems.push(schema);
      if (!named?.questionToken && !marked) minItems = prefixItems.length;
    }
  }
  return {
    type: "array",
    ...(prefixItems.length > 0 && { prefixItems, minItems }),
    ...(items ? { items } : { maxItems: prefixItems.length }),
  };
}

function readUnion(node: ts.UnionTypeNode, reading: Reading, skipped?: ts.SyntaxKind): Schema {
  const comments = armComments(node, reading.parsed.file);
  const arms = node.types.flatMap((arm, index) =>
    arm.kind === skipped ? [] : [reading.annotate(reading.read(arm), comments[index] ?? "", arm)],
  );
  return unionOf(arms);
}

/** The type of a member, which is absent from the JSON when it is `undefined`, and forbidden when it is `never`. */
export function readMemberType(node: ts.TypeNode, reading: Reading): Member {
  const ts = compiler();
  const { NeverKeyword, UndefinedKeyword } = ts.SyntaxKind;
  const arms = ts.isUnionTypeNode(node) ? node.types : [node];
  const absent = arms.filter(({ kind }) => kind === UndefinedKeyword).length;
  if (absent === arms.length || node.kind === NeverKeyword) return { schema: false, required: absent === 0 };
  if (absent === 0 || !ts.isUnionTypeNode(node)) return { schema: reading.read(node), required: true };
  return { schema: readUnion(node, reading, UndefinedKeyword), required: false };
}

function constructOf(node: ts.TypeNode, { parsed }: Reading): string {
  const ts = compiler();
  if (ts.isTypeOperatorNode(node)) return `the ${ts.tokenToString(node.operator)} operator`;
  if (ts.isTypeQueryNode(node)) return "the typeof operator";
  if (ts.isTemplateLiteralTypeNode(node)) return "template literal types";
  if (ts.isToken(node)) return `the type ${node.getText(parsed.file)} in this place`;
  return `${noCase(ts.SyntaxKind[node.kind])}s`;
}

/** One level of a type. What is inside it goes through `reading.read`, which counts the depth. */
export function readType(node: ts.TypeNode, reading: Reading): Schema {
  const ts = compiler();
  switch (node.kind) {
    case ts.SyntaxKind.StringKeyword:
      return { type: "string" };
    case ts.SyntaxKind.NumberKeyword:
      return { type: "number" };
    case ts.SyntaxKind.BooleanKeyword:
      return { type: "boolean" };
    case ts.SyntaxKind.ObjectKeyword:
      return { type: "object" };
    case ts.SyntaxKind.UnknownKeyword:
    case ts.SyntaxKind.AnyKeyword:
      return {};
    default:
  }
  if (ts.isTypeReferenceNode(node) || ts.isExpressionWithTypeArguments(node))
    return readReference(node, reading);
  if (ts.isLiteralTypeNode(node)) return readLiteral(node, reading);
  if (ts.isTypeLiteralNode(node)) return objectOf(readMembers(node.members, reading));
  if (ts.isArrayTypeNode(node)) return { type: "array", items: reading.read(node.elementType) };
  if (ts.isTupleTypeNode(node)) return readTuple(node, reading);
  if (ts.isUnionTypeNode(node)) return readUnion(node, reading);
  if (ts.isIntersectionTypeNode(node)) return intersectionOf(node.types.map((part) => reading.read(part)));
  if (ts.isParenthesizedTypeNode(node)) return reading.read(node.type);
  if (ts.isTypeOperatorNode(node) && node.operator === ts.SyntaxKind.ReadonlyKeyword)
    return reading.read(node.type);
  return reading.refuse(node, constructOf(node, reading));
}
