import type { ts } from "ts-morph";
import type { Schema } from "../schema/schema.js";
import { commentOn } from "./comments.js";
import { compiler } from "./compiler.js";
import type { Reading } from "./reading.js";
import { intersectionOf, type Member, type Members, membersOf, objectOf } from "./shapes.js";

function keyOf({ name }: ts.PropertySignature, reading: Reading): string {
  const ts = compiler();
  const key = ts.isComputedPropertyName(name) ? name.expression : name;
  const isPlain =
    ts.isStringLiteralLike(key) || ts.isNumericLiteral(key) || (ts.isIdentifier(key) && key === name);
  return isPlain ? key.text : reading.refuse(name, "computed keys");
}

function readValue(member: ts.PropertySignature | ts.IndexSignatureDeclaration, reading: Reading): Member {
  if (!member.type) return reading.refuse(member, "a property without a type");
  const { schema, required } = reading.readMember(member.type);
  const comment = commentOn(member, member.type, reading.parsed.file);
  return {
    schema: schema && reading.annotate(schema, comment, member),
    required: required && !member.questionToken,
  };
}

export function readMembers(nodes: readonly ts.TypeElement[], reading: Reading): Members {
  const ts = compiler();
  const members: Members = { named: new Map() };
  for (const node of nodes) {
    if (ts.isPropertySignature(node)) {
      const name = keyOf(node, reading);
      const member = readValue(node, reading);
      if (member.required && !member.schema) reading.refuse(node, "a required property of type never");
      if (members.named.has(name))
        reading.reporter.report("duplicate-property", reading.parsed.at(node), { name });
      members.named.set(name, member);
    } else if (!ts.isIndexSignatureDeclaration(node)) {
      reading.refuse(node, "methods, accessors or call signatures");
    } else if (node.parameters[0]?.type?.kind === ts.SyntaxKind.StringKeyword) {
      members.rest = readValue(node, reading).schema || undefined;
    } else {
      reading.refuse(node, "an index signature whose key is not string");
    }
  }
  return members;
}

/** Keeps the references to its bases, unless it overrides one of their properties. */
export function readInterface(node: ts.InterfaceDeclaration, reading: Reading): Schema {
  const [heritage, ...others] = node.heritageClauses ?? [];
  if (!heritage) return objectOf(readMembers(node.members, reading));
  const bases = [heritage, ...others].flatMap(({ types }) => types).map((base) => reading.read(base));
  const own = readMembers(node.members, reading);
  const inherited = membersOf({ allOf: bases }, reading.lookupFor(heritage));
  if (!inherited) return reading.refuse(heritage, "an interface that extends anything but object types");
  if (![...own.named.keys()].some((key) => inherited.named.has(key))) {
    return intersectionOf([...bases, objectOf(own)]);
  }
  return objectOf({ named: new Map([...inherited.named, ...own.named]), rest: own.rest ?? inherited.rest });
}
