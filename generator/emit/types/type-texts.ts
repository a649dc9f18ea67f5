import { compile } from "json-schema-to-typescript";
import { Node, SyntaxKind, type ts } from "ts-morph";
import type { Model, ModelType } from "../../model/model.js";
import type { Definitions } from "../../schema/schema.js";
import { withModule } from "../module-text.js";
import { libraryInput, realKey } from "./library-input.js";

/** The library has a cost for each call, and keeps many copies of what one call is given. */
const batchSize = 100;

const replacing = (start: number, end: number, newText = ""): ts.TextChange => ({
  span: { start, length: end - start },
  newText,
});

/** Ends each member with a semicolon, undoes `libraryInput`'s stand-ins, and drops needless brackets. */
function touchUps(node: Node): ts.TextChange[] {
  const [start, end] = [node.getStart(), node.getEnd()];
  if (Node.isIndexSignatureDeclaration(node)) return [replacing(end, end, ";")];
  if (Node.isPropertySignature(node)) {
    const name = node.getNameNode();
    const key = Node.isStringLiteral(name) ? realKey(name.getLiteralValue()) : undefined;
    const renamed = key === undefined ? [] : [replacing(name.getStart(), name.getEnd(), JSON.stringify(key))];
    return [...renamed, replacing(end, end, ";")];
  }
  if (!Node.isParenthesizedTypeNode(node)) return [];
  const [parent, inner] = [node.getParent(), node.getTypeNode()];
  const [previous, last] = Node.isUnionTypeNode(inner) ? inner.getTypeNodes().slice(-2) : [];
  if (Node.isTupleTypeNode(parent) && previous && Node.isUndefinedKeyword(last)) {
    const isSingle = previous.getStart() === inner.getStart();
    return [
      replacing(start, start + 1, isSingle ? "" : "("),
      replacing(previous.getEnd(), end, isSingle ? "?" : ")?"),
    ];
  }
  const isOperand =
    Node.isArrayTypeNode(parent) ||
    Node.isIntersectionTypeNode(parent) ||
    Node.isUndefinedKeyword(node.getNextSiblings().at(-1));
  const isCompound = Node.isUnionTypeNode(inner) || Node.isIntersectionTypeNode(inner);
  return isOperand && isCompound ? [] : [replacing(start, start + 1), replacing(end - 1, end)];
}

/** The library leaves indentation to Prettier. That, or ts-morph's formatter, would take longer than compiling. */
function indented(type: string): string {
  let depth = 0;
  return type.replace(/[^\n]+/g, (line) => {
    if (line.startsWith("}")) depth--;
    const indent = "  ".repeat(depth);
    if (line.endsWith("{") && !line.startsWith(" *")) depth++;
    return indent + line;
  });
}

/** The library would make interfaces of named types, so these are compiled as the members of one object. */
async function batchTexts(
  types: readonly ModelType[],
  declared: ReadonlySet<string>,
  definitions: Definitions,
): Promise<string[]> {
  const members = types.map(({ name, schema }, index) => [
    `t${index}`,
    libraryInput(schema, declared.has(name), definitions),
  ]);
  const compiled = await compile(
    { type: "object", properties: Object.fromEntries(members), additionalProperties: false },
    "Types",
    { bannerComment: "", format: false },
  );
  return withModule(compiled, (file) => {
    const kinds = [SyntaxKind.PropertySignature, SyntaxKind.IndexSignature, SyntaxKind.ParenthesizedType];
    const changes = kinds.flatMap((kind) => file.getDescendantsOfKind(kind)).flatMap(touchUps);
    const texts = file
      .applyTextChanges(changes)
      .getInterfaceOrThrow("Types")
      .getProperties()
      .map((member) => indented(member.getTypeNodeOrThrow().getText()));
    if (texts.length !== types.length) throw new Error("json-schema-to-typescript lost a type.");
    return texts;
  });
}

/** The text after `=` in each type's declaration, in order. */
export async function typeTexts({ types, upstream }: Model, definitions: Definitions): Promise<string[]> {
  const declared = new Set(
    upstream.types.flatMap(({ name, origin }) => (origin === "declared" ? [name] : [])),
  );
  const texts: string[] = [];
  for (let start = 0; start < types.length; start += batchSize)
    texts.push(...(await batchTexts(types.slice(start, start + batchSize), declared, definitions)));
  return texts;
}
