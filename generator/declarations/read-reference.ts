import {
  type ExpressionWithTypeArguments,
  type IndexedAccessTypeNode,
  Node,
  SyntaxKind,
  type TypeReferenceNode,
} from "ts-morph";
import { literalsOf, own, refTo, type Schema } from "../schema/schema.js";
import { type Declared, isDeclared } from "./names.js";
import { readComputedMember } from "./read-computed.js";
import { allowsUndefined, readInstance, typeParametersOf } from "./read-declared.js";
import { readMemberType, readType } from "./read-type.js";
import { type Reading, refuse, refuseAsNotJson, Unreadable } from "./reading.js";
import { constraintsOf, leavesOf, type Member, membersOf, objectOf, unionOf } from "./shapes.js";

/**
 * The checker could compute these too, but it knows nothing of constraints, and takes longer to
 * start than all the rest. Each gives undefined for a case that it leaves to the checker.
 */
type Utility = (reading: Reading, first: Node, second: Node) => Schema | undefined;

/** The keys that a type stands for, or undefined for every string or number. */
export function readKeys(node: Node, reading: Reading): string[] | undefined {
  const leaves = leavesOf(readType(node, reading), reading.scope.lookupFor(node));
  if (leaves.some(({ type }) => type === "array" || type === "object")) refuse(node, "keys of this type");
  if (leaves.every(literalsOf)) return leaves.flatMap((leaf) => literalsOf(leaf) ?? []).map(String);
  if (Node.isTemplateLiteralTypeNode(node)) refuse(node, "keys that follow a pattern");
  if (leaves.some((leaf) => Object.keys(constraintsOf(leaf)).length > 0))
    reading.scope.warn("unchecked-keys", node, {
      type: node.getText(),
    });
  return undefined;
}

const readRecord: Utility = (reading, keyType, valueType) => {
  const keys = readKeys(keyType, reading);
  const { schema, required } = readMemberType(valueType, reading);
  // Wire objects are open, so `Record<string, never>` is an object with no known keys.
  if (!keys) return objectOf({ named: new Map(), rest: schema || undefined });
  return objectOf({ named: new Map(keys.map((key) => [key, { schema, required: required && !!schema }])) });
};

/** Looks into the type at `node`, unless that is the type being read. */
function leavesAt(node: Node, reading: Reading, through: readonly "anyOf"[]): Schema[] | undefined {
  const { scope } = reading;
  const lookup = scope.lookupFor(node);
  const leaves = leavesOf(
    readType(node, reading),
    (name) => (scope.isBeingRead(name) ? undefined : lookup(name)),
    through,
  );
  return leaves.some(({ $ref }) => $ref) ? undefined : leaves;
}

function membersAt(node: Node, reading: Reading) {
  const [type] = leavesAt(node, reading, []) ?? [];
  return type && membersOf(type, reading.scope.lookupFor(node));
}

/** As in TypeScript, `Partial` and `Required` apply to each arm of a union. */
const requiring =
  (required: boolean): Utility =>
  (reading, node) => {
    const arms = leavesAt(node, reading, ["anyOf"])?.map((arm) => {
      if (arm.type && arm.type !== "object" && arm.type !== "array") return arm;
      const members = membersOf(arm, reading.scope.lookupFor(node));
      for (const [key, { schema }] of members?.named ?? [])
        members?.named.set(key, { schema, required: required && !!schema });
      return members && objectOf(members);
    });
    return arms?.every((arm) => arm !== undefined) ? unionOf(arms) : undefined;
  };

const selecting =
  (keep: boolean): Utility =>
  (reading, node, keyType) => {
    const members = membersAt(node, reading);
    const keys = new Set(readKeys(keyType, reading));
    if (!members || keys.size === 0) return undefined;
    const { named, rest } = members;
    for (const name of keep ? keys : []) {
      if (named.has(name)) continue;
      if (rest) named.set(name, { schema: rest, required: true });
      else
        reading.scope.unread.reporter.report("missing-property", reading.scope.at(keyType), {
          type: node.getText(),
          name,
        });
    }
    const kept = [...named].filter(([key]) => keys.has(key) === keep);
    return objectOf({ named: new Map(kept), rest: keep ? undefined : rest });
  };

const readArray: Utility = (reading, item) => ({ type: "array", items: readType(item, reading) });

const utilities: Record<string, [arity: number, Utility]> = {
  Array: [1, readArray],
  ReadonlyArray: [1, readArray],
  Readonly: [1, (reading, node) => readType(node, reading)],
  Partial: [1, requiring(false)],
  Required: [1, requiring(true)],
  Record: [2, readRecord],
  Pick: [2, selecting(true)],
  Omit: [2, selecting(false)],
};

/** One field of an object type, as in `Note["id"]`, with its constraints. */
export function readIndexedAccess(node: IndexedAccessTypeNode, reading: Reading): Member | undefined {
  const index = node.getIndexTypeNode();
  const key = Node.isLiteralTypeNode(index) ? index.getLiteral().asKind(SyntaxKind.StringLiteral) : undefined;
  return key && membersAt(node.getObjectTypeNode(), reading)?.named.get(key.getLiteralValue());
}

/** The argument that `node` stands for, if it is a type parameter. */
export const argumentAt = (node: Node, { typeArguments }: Reading): Member | undefined =>
  typeArguments.size > 0 ? typeArguments.get(node.getText()) : undefined;

/** Built-in types that a spec may well mention, though JSON has no such values. */
const builtIn =
  /^(?:Date|RegExp|URL|Blob|File|Function|Object|String|Number|Boolean|Symbol|BigInt|Map|Set|Promise|(?:Array)?Buffer|\w+\d+Array)$/;
const computedByChecker =
  /^(?:Exclude|Extract|NonNullable|NoInfer|Awaited|ReturnType|Parameters|(?:Upper|Lower)case|(?:C|Unc)apitalize)$/;

/** Whether `node` is a base of the declaration itself, as in `interface Tool extends Tool`. */
function isOwnBase(node: Node, declared: Declared): boolean {
  const buildsOn = (it: Node) =>
    Node.isHeritageClause(it) ||
    Node.isIntersectionTypeNode(it) ||
    /^(?:Omit|Pick|Partial)</.test(it.getText());
  return (
    (node.getParentWhile(buildsOn) ?? node).getParent() === declared.node &&
    node.getParent() !== declared.node
  );
}

/** A name, with or without type arguments. */
export function readReference(
  node: TypeReferenceNode | ExpressionWithTypeArguments,
  reading: Reading,
): Member {
  const { scope } = reading;
  const name = (Node.isTypeReference(node) ? node.getTypeName() : node.getExpression()).getText();
  const typeArguments = node.getTypeArguments();
  const [first, second] = typeArguments;
  const meaning = scope.resolve(name, node);
  if (isDeclared(meaning)) {
    const parameters = typeParametersOf(meaning);
    const takesArguments = first ? parameters.length > 0 : parameters.some((it) => !it.getDefault());
    if (takesArguments && !meaning.broken) return readInstance(meaning, node, typeArguments, reading);
    const target = (isOwnBase(node, meaning) && scope.names.core(name)) || meaning.name;
    if (!first) return { schema: refTo(target), required: !allowsUndefined(meaning) };
  }
  if (typeof meaning === "string" && !first) return { schema: refTo(meaning), required: true };

  // A spec's own `Record` takes no arguments, so both can be used.
  const [arity, utility] = own(utilities, name) ?? [];
  if (utility && first && arity === typeArguments.length) {
    const schema = utility(reading, first, second ?? first);
    return schema ? { schema, required: true } : readComputedMember(node, reading);
  }
  if (typeof meaning === "object" && "notGiven" in meaning)
    throw new Unreadable(
      node,
      `${name} is imported from "${meaning.notGiven}", which is not among the files that were given`,
      "missing-type",
    );
  if (utility || meaning) return refuse(node, `${name} with ${typeArguments.length} type arguments`);
  const isEnumMember = isDeclared(scope.resolve(name.replace(/\.[^.]*$/, ""), node));
  if (isEnumMember || computedByChecker.test(name)) return readComputedMember(node, reading);
  if (builtIn.test(name)) return refuseAsNotJson(node, name);
  throw new Unreadable(node, `${name} is not declared, and MCP has no type of that name`, "missing-type");
}
