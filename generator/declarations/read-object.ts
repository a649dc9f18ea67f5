import {
  type ClassDeclaration,
  type InterfaceDeclaration,
  type PropertyDeclaration,
  Node,
  type PropertySignature,
  SyntaxKind,
} from "ts-morph";
import type { Schema } from "../schema/schema.js";
import { commentOn } from "./comments.js";
import { readKeys } from "./read-reference.js";
import { readMemberType, readType } from "./read-type.js";
import { type Reading, refuse, refuseAsNotJson } from "./reading.js";
import { intersectionOf, type Member, type Members, membersOf, objectOf } from "./shapes.js";

type Property = PropertySignature | PropertyDeclaration;

/** Undefined for a symbol, which is no key in JSON. */
function keyOf(member: Property, { scope }: Reading): string | undefined {
  const name = member.getNameNode();
  const key = Node.isComputedPropertyName(name) ? name.getExpression() : name;
  if (Node.isLiteralExpression(key)) return key.getLiteralText();
  if (key === name && Node.isIdentifier(name)) return name.compilerNode.text;
  const type = scope.checker.typeAt(key);
  if (type.getText().startsWith("typeof ")) return undefined;
  const value = type.getLiteralValue() ?? refuse(name, "a key that is not a constant");
  return typeof value === "object" ? refuseAsNotJson(name) : String(value);
}

/** What `read` makes of a field's type, with the comment on `member`. A field that can't be read takes any value. */
export function readField(
  key: string,
  member: Node,
  reading: Reading,
  read: (reading: Reading) => Member,
  comment = commentOn(member),
): Member {
  const inside = { ...reading, path: [...reading.path, key] };
  try {
    const { schema, required } = read(inside);
    return { schema: schema && reading.scope.annotate(schema, comment, member), required };
  } catch (error) {
    reading.scope.skip(inside, member, error);
    // JSON.stringify leaves a function out, and writes something for most other values.
    const type = Node.isTyped(member) ? member.getTypeNode() : undefined;
    const mayBeAbsent = Node.isFunctionTypeNode(type) || /\|\s*undefined$/.test(type?.getText() ?? "");
    return { schema: comment ? { description: comment } : {}, required: !mayBeAbsent };
  }
}

export function readProperty(key: string, member: Property, reading: Reading): Member {
  const optional = member.hasQuestionToken();
  const { schema, required } = readField(key, member, reading, (inside) => {
    const value = readMemberType(member.getTypeNode() ?? refuse(member, "a property without a type"), inside);
    return value.required && !value.schema && !optional
      ? refuse(member, "a required property of type never")
      : value;
  });
  return { schema, required: required && !optional };
}

function readMember(node: Node, into: Members, reading: Reading): void {
  if (Node.isPropertySignature(node) || Node.isPropertyDeclaration(node)) {
    const name = keyOf(node, reading);
    if (name === undefined) return;
    if (into.named.has(name))
      reading.scope.unread.reporter.report("duplicate-property", reading.scope.at(node), { name });
    into.named.set(name, readProperty(name, node, reading));
  } else if (Node.isIndexSignatureDeclaration(node)) {
    const keyType = node.getFirstChildByKind(SyntaxKind.Parameter)?.getTypeNode();
    const valueType = node.getReturnTypeNode();
    if (!keyType || !valueType || readKeys(keyType, reading)) refuse(node, "this index signature");
    into.rest =
      readField("*", node, reading, (inside) => readMemberType(valueType, inside)).schema || undefined;
  } else refuseAsNotJson(node, "a method");
}

export function readMembers(nodes: readonly Node[], reading: Reading): Members {
  const members: Members = { named: new Map() };
  for (const node of nodes) {
    try {
      readMember(node, members, reading);
    } catch (error) {
      const key = Node.isPropertyNamed(node) ? node.getName() : "*";
      reading.scope.skip({ ...reading, path: [...reading.path, key] }, node, error);
    }
  }
  return members;
}

/** One of the types that another is built on. If it can't be read it adds nothing, and the rest still holds. */
export function readBase(
  node: Node,
  reading: Reading,
  read = () => readType(node, reading),
): Schema | undefined {
  try {
    return read();
  } catch (error) {
    reading.scope.skip(
      { ...reading, path: [...reading.path, `(any field of ${node.getText()})`] },
      node,
      error,
    );
    return undefined;
  }
}

function readObjectBase(node: Node, reading: Reading): Schema | undefined {
  return readBase(node, reading, () => {
    const base = readType(node, reading);
    return membersOf(base, reading.scope.lookupFor(node))
      ? base
      : refuse(node, "a base that is not an object type");
  });
}

/** Keeps the references to its bases, unless it overrides one of their properties. */
export function readInterface(
  parts: readonly (InterfaceDeclaration | ClassDeclaration)[],
  reading: Reading,
): Schema {
  const heritage = parts.flatMap((part) => part.getHeritageClauses());
  const bases = heritage
    .flatMap((clause) => clause.getTypeNodes())
    .flatMap((base) => readObjectBase(base, reading) ?? []);
  const own = readMembers(
    parts.flatMap((part): Node[] => part.getMembers()),
    reading,
  );
  const inherited = heritage[0] && membersOf({ allOf: bases }, reading.scope.lookupFor(heritage[0]));
  if (!inherited) return objectOf(own);
  if (![...own.named.keys()].some((key) => inherited.named.has(key))) {
    return intersectionOf([...bases, objectOf(own)]);
  }
  return objectOf({ named: new Map([...inherited.named, ...own.named]), rest: own.rest ?? inherited.rest });
}
