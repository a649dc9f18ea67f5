/** Where the values of a computed type can come from, as they are written, with their constraints. */
import { Node, SyntaxKind, type TypeReferenceNode } from "ts-morph";
import { own, refTo, type Schema } from "../schema/schema.js";
import { armComments, commentInside, commentOn } from "./comments.js";
import { maxParts, tooMany } from "./limits.js";
import { type Declared, isDeclared } from "./names.js";
import { typeParametersOf } from "./read-declared.js";
import { TooLarge } from "./reading.js";
import type { Scope } from "./scope.js";
import { leavesOf } from "./shapes.js";

/** The keys that lead into a type, where `undefined` is any key. A list is passed through with no step. */
export type KeyPath = readonly (string | undefined)[];

type Origins = (path: KeyPath) => Schema[];

interface Context {
  /** For each type parameter, the origins of its argument. */
  parameters: ReadonlyMap<string, Origins>;
  /** For the `K` of each mapped type, the key that it is at. */
  keys: ReadonlyMap<string, string | undefined>;
  /** The declarations being followed, each with the length of the path that it was entered with. */
  entered: ReadonlyMap<Declared, number>;
}

const plain: Schema[] = [{ type: "string" }, { type: "number" }];

const listOf = (items: Origins, path: KeyPath): Schema[] =>
  path.length > 0 ? items(path) : [{ type: "array", items: { anyOf: items(path) } }];

const keyOf = (member: Node): string | undefined => {
  const name = Node.isPropertyNamed(member) ? member.getNameNode() : undefined;
  return Node.isStringLiteral(name) ? name.getLiteralValue() : name?.asKind(SyntaxKind.Identifier)?.getText();
};

/** Takes both branches of each condition, so it may find more origins than there are. */
export class OriginFinder {
  #steps = 0;

  constructor(
    private readonly root: Node,
    private readonly scope: Scope,
  ) {}

  at(path: KeyPath): Schema[] {
    this.#steps = 0;
    return this.#in(this.root, path, { parameters: new Map(), keys: new Map(), entered: new Map() });
  }

  #in(node: Node | undefined, path: KeyPath, context: Context): Schema[] {
    if (!node) return [];
    if (++this.#steps > maxParts) throw new TooLarge(this.root, tooMany);
    return this.#commented(this.#inSyntax(node, path, context), path, commentInside(node), node);
  }

  #commented(origins: Schema[], path: KeyPath, comment: string, node: Node): Schema[] {
    if (path.length > 0 || origins.length === 0 || !comment) return origins;
    return [this.scope.annotate({ anyOf: origins }, comment, node)];
  }

  #inSyntax(node: Node, path: KeyPath, context: Context): Schema[] {
    const inside = (child: Node | undefined, at = path) => this.#in(child, at, context);
    if (node.isKind(SyntaxKind.StringKeyword) || node.isKind(SyntaxKind.NumberKeyword))
      return path.length > 0 ? [] : plain.filter(({ type }) => type === node.getText());
    if (Node.isTypeQuery(node)) return plain;
    if (Node.isTypeOperatorTypeNode(node) && node.getOperator() === SyntaxKind.KeyOfKeyword) return [];
    if (Node.isArrayTypeNode(node)) return listOf((at) => inside(node.getElementTypeNode(), at), path);
    if (Node.isTypeLiteral(node)) return this.#inMembers(node.getMembers(), path, context);
    if (Node.isUnionTypeNode(node)) {
      const comments = armComments(node);
      return node
        .getTypeNodes()
        .flatMap((arm, i) => this.#commented(inside(arm), path, comments[i] ?? "", arm));
    }
    if (Node.isIndexedAccessTypeNode(node)) {
      const [object, index] = [node.getObjectTypeNode(), node.getIndexTypeNode()];
      const literal = index.getFirstChildByKind(SyntaxKind.StringLiteral)?.getLiteralValue();
      const field = inside(object, [literal ?? context.keys.get(index.getText()), ...path]);
      if (literal !== undefined) return field;
      const items = this.#opened(inside(object));
      return [...field, ...(context.keys.get(index.getText()) === undefined ? items : [])];
    }
    if (Node.isMappedTypeNode(node)) {
      const [key, ...rest] = path;
      const parameter = node.getTypeParameter();
      const keys = new Map(context.keys).set(parameter.getName(), node.getNameTypeNode() ? undefined : key);
      const values = (at: KeyPath) => this.#in(node.getTypeNode(), at, { ...context, keys });
      // Mapped over a string, number or list, it gives one.
      const operand = parameter.getConstraint()?.asKind(SyntaxKind.TypeOperator)?.getTypeNode();
      return path.length > 0 ? values(rest) : inside(operand);
    }
    if (Node.isConditionalTypeNode(node)) {
      const parameters = new Map(context.parameters);
      for (const infer of node.getDescendantsOfKind(SyntaxKind.InferType)) {
        const holders = infer
          .getAncestors()
          .filter((it) => node.getExtendsType().containsRange(it.getPos(), it.getEnd()));
        const steps = holders.filter(Node.isPropertySignature).map(keyOf).toReversed();
        const lists = holders.filter((it) => Node.isArrayTypeNode(it) || Node.isTupleTypeNode(it));
        const isPlaced = holders.every((it) => !Node.isTypeReference(it) && !Node.isRestTypeNode(it));
        parameters.set(infer.getTypeParameter().getName(), (at) => {
          const origins = inside(node.getCheckType(), [...steps, ...at]);
          return isPlaced && lists.length <= 1
            ? lists[0]
              ? this.#opened(origins)
              : origins
            : this.#withItems(origins);
        });
      }
      return [
        ...this.#in(node.getTrueType(), path, { ...context, parameters }),
        ...inside(node.getFalseType()),
      ];
    }
    if (Node.isTypeReference(node) || Node.isExpressionWithTypeArguments(node)) {
      const name = (Node.isTypeReference(node) ? node.getTypeName() : node.getExpression()).getText();
      return context.parameters.get(name)?.(path) ?? this.#inNamed(name, node, path, context);
    }
    const parts = node.forEachChildAsArray().flatMap((child) => inside(child));
    if (Node.isTupleTypeNode(node)) return listOf(() => parts, path);
    const isRest = Node.isRestTypeNode(node) || (Node.isNamedTupleMember(node) && node.getDotDotDotToken());
    if (isRest) return this.#opened(parts);
    if (!Node.isTemplateLiteralTypeNode(node)) return parts;
    // A constraint on one piece of a string can't be put on the whole.
    const pieces = parts.flatMap((part) => this.#leaves(part));
    return [{ type: "string" }, ...pieces.map((piece): Schema => ({ ...piece, type: "string" }))];
  }

  #inMembers(members: readonly Node[], path: KeyPath, context: Context): Schema[] {
    const [key, ...rest] = path;
    return members.flatMap((member) => {
      if (path.length === 0 || (key !== undefined && (keyOf(member) ?? key) !== key)) return [];
      const type = Node.isIndexSignatureDeclaration(member)
        ? member.getReturnTypeNode()
        : Node.isTyped(member)
          ? member.getTypeNode()
          : undefined;
      return this.#commented(this.#in(type, rest, context), rest, commentOn(member), member);
    });
  }

  #inNamed(
    name: string,
    node: Node & Pick<TypeReferenceNode, "getTypeArguments">,
    path: KeyPath,
    context: Context,
  ): Schema[] {
    const given = node.getTypeArguments().map(
      (argument): Origins =>
        (at) =>
          this.#in(argument, at, context),
    );
    const [first, second] = given;
    const meaning = this.scope.resolve(name, node);
    if (isDeclared(meaning)) {
      const isRead = typeParametersOf(meaning).length === 0 && !this.scope.isBeingRead(meaning.name);
      return isRead
        ? this.#inSchema(refTo(meaning.name), path)
        : this.#inDeclared(meaning, given, path, context);
    }
    if (!first) return typeof meaning === "string" ? this.#inSchema(refTo(meaning), path) : [];
    if (name === "Array" || name === "ReadonlyArray") return listOf(first, path);
    if (name === "Record") return path.length > 0 && second ? second(path.slice(1)) : [];
    // Each other built-in type takes its values from its first argument.
    return first(path);
  }

  #inDeclared(declared: Declared, given: readonly Origins[], path: KeyPath, outer: Context): Schema[] {
    if ((outer.entered.get(declared) ?? Infinity) <= path.length)
      return this.#withItems(given.flatMap((it) => it(path)));
    const parameters = new Map<string, Origins>();
    const context = {
      parameters,
      keys: new Map(),
      entered: new Map(outer.entered).set(declared, path.length),
    };
    for (const [index, parameter] of typeParametersOf(declared).entries())
      parameters.set(
        parameter.getName(),
        given[index] ?? ((at) => this.#in(parameter.getDefault(), at, context)),
      );
    const { node } = declared;
    if (Node.isTypeAliasDeclaration(node))
      return this.#commented(this.#in(node.getTypeNode(), path, context), path, commentOn(node), node);
    if (!Node.isInterfaceDeclaration(node) && !Node.isClassDeclaration(node)) return [];
    const bases = node.getHeritageClauses().flatMap((clause) => clause.getTypeNodes());
    return [
      ...bases.flatMap((base) => this.#in(base, path, context)),
      ...this.#inMembers(node.getMembers(), path, context),
    ];
  }

  #inSchema(schema: Schema, path: KeyPath, seen = new Set<Schema>()): Schema[] {
    if (path.length === 0) return [schema];
    if (seen.has(schema)) return [];
    seen.add(schema);
    const [key, ...rest] = path;
    return this.#leaves(schema).flatMap((leaf) => {
      const { properties = {}, additionalProperties } = leaf;
      const fields =
        key === undefined
          ? [...Object.values(properties), additionalProperties]
          : [own(properties, key) ?? additionalProperties];
      return [
        ...fields.flatMap((field) => (field ? this.#inSchema(field, rest) : [])),
        ...itemsOf(leaf).flatMap((item) => this.#inSchema(item, path, seen)),
      ];
    });
  }

  /** The items of those that are lists, and the others as they are. */
  #opened(origins: readonly Schema[]): Schema[] {
    return origins.flatMap((origin) => {
      const items = this.#leaves(origin).flatMap(itemsOf);
      return items.length > 0 ? items : [origin];
    });
  }

  /** For when it is unknown how many lists are opened. */
  #withItems(origins: readonly Schema[]): Schema[] {
    const all = new Set(origins);
    for (const origin of all) for (const item of this.#leaves(origin).flatMap(itemsOf)) all.add(item);
    return [...all];
  }

  #leaves(schema: Schema): Schema[] {
    return leavesOf(schema, this.scope.lookup);
  }
}

export const itemsOf = ({ prefixItems = [], items }: Schema): Schema[] => [
  ...prefixItems,
  ...(items ? [items] : []),
];
