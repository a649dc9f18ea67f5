import {
  type IntersectionTypeNode,
  type LiteralTypeNode,
  Node,
  SyntaxKind,
  type TupleTypeNode,
  type UnionTypeNode,
} from "ts-morph";
import type { Schema } from "../schema/schema.js";
import { armComments, commentInside } from "./comments.js";
import { readComputed, readComputedMember } from "./read-computed.js";
import { readBase, readMembers } from "./read-object.js";
import { argumentAt, readIndexedAccess, readReference } from "./read-reference.js";
import { type Reading, refuse, refuseAsNotJson } from "./reading.js";
import {
  type Element,
  intersectionOf,
  leavesOf,
  type Member,
  objectOf,
  oneOfValues,
  tupleOf,
  unionOf,
} from "./shapes.js";

function readLiteral(node: LiteralTypeNode): Schema {
  const literal = node.getLiteral();
  if (Node.isNullLiteral(literal)) return { type: "null" };
  if (Node.isStringLiteral(literal) || Node.isNoSubstitutionTemplateLiteral(literal))
    return oneOfValues([literal.getLiteralValue()]);
  if (Node.isTrueLiteral(literal) || Node.isFalseLiteral(literal))
    return oneOfValues([Node.isTrueLiteral(literal)]);
  const digits = Node.isPrefixUnaryExpression(literal) ? literal.getOperand() : literal;
  const size = Node.isNumericLiteral(digits) ? digits.getLiteralValue() : Infinity;
  if (!Number.isFinite(size)) return refuseAsNotJson(node);
  return oneOfValues([digits === literal ? size : 0 - size]);
}

function readTuple(node: TupleTypeNode, reading: Reading): Schema {
  const elements = node.getElements().map((element): Element | undefined => {
    const named = Node.isNamedTupleMember(element) ? element : undefined;
    const optional = element.isKind(SyntaxKind.OptionalType) || Boolean(named?.hasQuestionToken());
    const rest = Node.isRestTypeNode(element) || Boolean(named?.getDotDotDotToken());
    const inner = named || optional || rest ? element.forEachChildAsArray().at(-1) : element;
    const schema = reading.scope.annotate(
      readType(inner ?? element, reading),
      inner === element ? "" : commentInside(element),
      element,
    );
    if (!rest) return { schema, kind: optional ? "optional" : "required" };
    return schema.items && !schema.prefixItems ? { schema: schema.items, kind: "rest" } : undefined;
  });
  if (!elements.every((element) => element !== undefined)) return readComputed(node, reading);
  return tupleOf(elements) ?? refuse(node, "a tuple element after a rest element");
}

const isAbsent = (node: Node): boolean =>
  node.isKind(SyntaxKind.UndefinedKeyword) || node.isKind(SyntaxKind.VoidKeyword);

function readUnion(node: UnionTypeNode, reading: Reading): Member {
  const comments = armComments(node);
  const arms = node.getTypeNodes().map((arm, index) => {
    const { schema, required } = readMemberType(arm, reading);
    return { schema: schema && reading.scope.annotate(schema, comments[index] ?? "", arm), required };
  });
  const schemas = arms.flatMap(({ schema }) => schema || []);
  return { schema: schemas.length > 0 && unionOf(schemas), required: arms.every(({ required }) => required) };
}

/** Beside a string, number or list, an object type is a brand: it exists only for the compiler. */
function readIntersection(node: IntersectionTypeNode, reading: Reading): Schema {
  const written = node.getTypeNodes();
  const named = written.map((part) =>
    Node.isTypeLiteral(part) ? undefined : (readBase(part, reading) ?? {}),
  );
  const typesOf = (part: Schema) => leavesOf(part, reading.scope.lookup).map(({ type }) => type);
  const isBranded = named.some((part) => part && typesOf(part).every((type) => type && type !== "object"));
  if (!isBranded)
    return intersectionOf(written.map((part, index) => named[index] ?? readType(part, reading)));
  return intersectionOf(
    named.flatMap((part) => (part && typesOf(part).some((type) => type !== "object") ? [part] : [])),
  );
}

const keywordTypes = new Map<SyntaxKind, Schema["type"]>([
  [SyntaxKind.StringKeyword, "string"],
  [SyntaxKind.NumberKeyword, "number"],
  [SyntaxKind.BooleanKeyword, "boolean"],
  [SyntaxKind.ObjectKeyword, "object"],
]);

/** The kinds of syntax that spell out a value. Undefined for any other, which the checker computes. */
function readSpelledOut(node: Node, reading: Reading): Schema | undefined {
  const type = keywordTypes.get(node.getKind());
  if (type) return { type };
  if (node.isKind(SyntaxKind.UnknownKeyword) || node.isKind(SyntaxKind.AnyKeyword)) return {};
  if (Node.isLiteralTypeNode(node)) return readLiteral(node);
  if (Node.isTypeLiteral(node)) return objectOf(readMembers(node.getMembers(), reading));
  if (Node.isArrayTypeNode(node))
    return { type: "array", items: readType(node.getElementTypeNode(), reading) };
  if (Node.isTupleTypeNode(node)) return readTuple(node, reading);
  if (Node.isIntersectionTypeNode(node)) return readIntersection(node, reading);
  if (Node.isTypeOperatorTypeNode(node) && node.getOperator() === SyntaxKind.ReadonlyKeyword)
    return readType(node.getTypeNode(), reading);
  const isCode = Node.isFunctionTypeNode(node) || Node.isConstructorTypeNode(node);
  return isCode || node.forEachChildAsArray().length === 0 ? refuseAsNotJson(node) : undefined;
}

function readBare(node: Node, reading: Reading): Member {
  if (isAbsent(node)) return { schema: false, required: false };
  if (node.isKind(SyntaxKind.NeverKeyword)) return { schema: false, required: true };
  if (Node.isUnionTypeNode(node)) return readUnion(node, reading);
  if (Node.isParenthesizedTypeNode(node)) return readMemberType(node.getTypeNode(), reading);
  const member = Node.isIndexedAccessTypeNode(node)
    ? readIndexedAccess(node, reading)
    : argumentAt(node, reading);
  if (member) return member;
  if (Node.isTypeReference(node) || Node.isExpressionWithTypeArguments(node))
    return readReference(node, reading);
  const schema = readSpelledOut(node, reading);
  return schema ? { schema, required: true } : readComputedMember(node, reading);
}

/** The type of a member, which is absent from the JSON when it is `undefined`, and forbidden when it is `never`. */
export function readMemberType(node: Node, reading: Reading): Member {
  const { schema, required } = reading.scope.nested(node, () => readBare(node, reading));
  return { schema: schema && reading.scope.annotate(schema, commentInside(node), node), required };
}

export function readType(node: Node, reading: Reading): Schema {
  return readMemberType(node, reading).schema || refuseAsNotJson(node);
}
