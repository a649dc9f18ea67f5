/** Types that only the checker can work out: `keyof`, `typeof`, conditional, mapped and template types. */
import { Node, type Symbol as TypeSymbol, ts, type Type } from "ts-morph";
import { refTo, type Schema } from "../schema/schema.js";
import { commentOn } from "./comments.js";
import { wordsIn } from "./parse.js";
import { readField, readProperty } from "./read-object.js";
import { NeedsArguments, type Reading, refuse, refuseAsNotJson, Unreadable } from "./reading.js";
import { readAsWritten, restoreConstraints } from "./restore-constraints.js";
import {
  type Element,
  intersectionOf,
  type Member,
  objectOf,
  oneOfValues,
  tupleOf,
  unionOf,
} from "./shapes.js";
import { templateSchema } from "./template.js";

const { TypeFlags, ElementFlags } = ts;
const has = (type: Type, flags: ts.TypeFlags): boolean => (type.getFlags() & flags) !== 0;

/** Turns the checker's types into schemas. Whatever goes wrong is reported at `node`, which names the type. */
class Converter {
  constructor(
    private readonly node: Node,
    private readonly reading: Reading,
  ) {}

  member(type: Type, isWhole = false): Member {
    const { node, reading } = this;
    const name = this.#nameOf(type);
    // The checker calls a computed type by the very alias that is being read.
    const isOwnName =
      isWhole && name !== undefined && reading.scope.isBeingRead(name) && reading.path.length === 0;
    if (name && !isOwnName) return { schema: refTo(name), required: true };
    const arms = type.isUnion() ? type.getUnionTypes() : [type];
    const present = arms.filter((arm) => !has(arm, TypeFlags.Undefined | TypeFlags.Void | TypeFlags.Never));
    const required = !arms.some((arm) => has(arm, TypeFlags.Undefined | TypeFlags.Void));
    const read = (arm: Type) =>
      reading.scope.nested(node, () => (arm === type ? this.#unnamed(arm) : this.#schema(arm)));
    return { schema: present.length > 0 && unionOf(present.map(read)), required };
  }

  #schema(type: Type): Schema {
    return this.member(type).schema || refuseAsNotJson(this.node, type.getText());
  }

  #nameOf(type: Type): string | undefined {
    const isInstance =
      type.getAliasTypeArguments().length > 0 ||
      (type.isObject() && !type.isArray() && type.getTypeArguments().length > 0);
    const symbol =
      type.getAliasSymbol() ?? (type.isInterface() || type.isEnum() ? type.getSymbol() : undefined);
    const [declaration] = symbol?.getDeclarations() ?? [];
    return declaration && !isInstance ? this.reading.scope.checker.nameOf(declaration) : undefined;
  }

  #unnamed(type: Type): Schema {
    const { node, reading } = this;
    const value = type.getLiteralValue();
    if (typeof value === "string" || (typeof value === "number" && Number.isFinite(value)))
      return oneOfValues([value]);
    if (type.isBooleanLiteral()) return oneOfValues([type.getText() === "true"]);
    if (type.isNull()) return { type: "null" };
    if (has(type, TypeFlags.String | TypeFlags.StringMapping)) return { type: "string" };
    if (type.isNumber()) return { type: "number" };
    if (has(type, TypeFlags.NonPrimitive)) return { type: "object" };
    if (type.isUnknown() || type.compilerType === reading.scope.checker.program.getAnyType()) return {};
    if (type.isAny())
      throw new Unreadable(
        node,
        "the compiler cannot compute it: it needs something that is not declared, or is too large",
        "missing-type",
      );
    if (type.isTemplateLiteral()) return templateSchema(type.compilerType);
    if (type.isIntersection()) {
      const parts = type.getIntersectionTypes();
      const branded = parts.filter((part) => !part.isObject() || part.isArray());
      return intersectionOf((branded.length > 0 ? branded : parts).map((part) => this.#schema(part)));
    }
    if (!type.isObject()) return refuseAsNotJson(node, type.getText());
    return reading.scope.instances.once(
      type,
      () => `${reading.type}Part`,
      node,
      () => this.#container(type),
    );
  }

  #container(type: Type): Schema {
    if (type.isTuple()) return this.#tuple(type);
    if (type.isArray()) return { type: "array", items: this.#schema(type.getTypeArguments()[0] ?? type) };
    const isBuiltIn = type
      .getSymbol()
      ?.getDeclarations()
      .some((it) => Node.isInterfaceDeclaration(it) && it.getSourceFile().isDeclarationFile());
    if (isBuiltIn || type.getCallSignatures().length + type.getConstructSignatures().length > 0)
      return refuseAsNotJson(this.node, type.getText());
    // The checker's name for a key that is a symbol starts so.
    const fields = type.getProperties().filter((field) => !field.getEscapedName().startsWith("__@"));
    const rest = type.getStringIndexType() ?? type.getNumberIndexType();
    return objectOf({
      named: new Map(fields.map((field) => [field.getName(), this.#field(field)])),
      rest: (rest && this.member(rest).schema) || undefined,
    });
  }

  #tuple(type: Type<ts.TupleTypeReference | ts.TupleType>): Schema {
    const { elementFlags } = (type.compilerType as ts.TupleTypeReference).target;
    const elements = type.getTupleElements().map((element, index): Element => {
      const flags = elementFlags[index];
      const kind =
        flags === ElementFlags.Required ? "required" : flags === ElementFlags.Optional ? "optional" : "rest";
      return { schema: this.#schema(element), kind };
    });
    return tupleOf(elements) ?? refuse(this.node, "a tuple element after a rest element");
  }

  /** A field whose type came through unchanged is read as it is written, so that it keeps its constraints. */
  #field(field: TypeSymbol): Member {
    const { node } = this;
    const { checker } = this.reading.scope;
    const reading = { ...this.reading, typeArguments: new Map<string, Member>() };
    const type = field.getTypeAtLocation(checker.twinOf(node) ?? node);
    const [declaration, other] = field.getDeclarations();
    const signature = !other && Node.isPropertySignature(declaration) ? declaration : undefined;
    const written = signature && checker.twinOf(signature)?.asKind(ts.SyntaxKind.PropertySignature);
    const valuesOf = (it: Type) =>
      (it.isUnion() ? it.getUnionTypes() : [it]).filter((arm) => !arm.isUndefined());
    const [now, before] = [valuesOf(type), signature ? valuesOf(signature.getType()) : []];
    const unchanged = now.length === before.length && now.every((arm, index) => arm === before[index]);
    const required = !field.isOptional() && now.length === (type.isUnion() ? type.getUnionTypes().length : 1);

    const outside = signature && unchanged ? checker.outsideField(signature) : undefined;
    if (outside) readAsWritten.add(outside);
    if (outside !== undefined) return { schema: outside, required };
    // A comment is about the values that were declared, which a mapped type may have replaced.
    const isGeneric = written
      ?.getAncestors()
      .some((it) => Node.isTypeParametered(it) && it.getTypeParameters().length > 0);
    const keepsComment = isGeneric || before.every((arm) => now.includes(arm) || arm.isObject());
    const read = (inside: Reading) => new Converter(node, inside).member(type);
    const { schema } =
      written && unchanged
        ? readProperty(field.getName(), written, reading)
        : readField(
            field.getName(),
            written ?? node,
            reading,
            read,
            written && keepsComment ? commentOn(written) : "",
          );
    if (schema && written && unchanged) readAsWritten.add(schema);
    return { schema, required: required && schema !== false };
  }
}

export function readComputedMember(node: Node, reading: Reading): Member {
  if (wordsIn(node.getText()).some((word) => reading.typeArguments.has(word))) throw new NeedsArguments();
  const { schema, required } = new Converter(node, reading).member(reading.scope.checker.typeAt(node), true);
  return { schema: schema && restoreConstraints(schema, node, reading), required };
}

export function readComputed(node: Node, reading: Reading): Schema {
  const { schema } = readComputedMember(node, reading);
  if (!schema) throw new Unreadable(node, "it comes to a type that no value has");
  return schema;
}
