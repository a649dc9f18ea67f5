import { ts } from "ts-morph";

const lineWidth = 100;

/** Gives the key, and the doc comment at `indent`, of the property that stands under `id`. */
export type Labels = (id: string, indent: string) => { key: string; doc: string };

function bare(node: ts.TypeNode): ts.TypeNode {
  return ts.isParenthesizedTypeNode(node) ? bare(node.type) : node;
}

/**
 * Lays out the library's unformatted types. Prettier would cost more than the rest of generation,
 * and these are only a few kinds of node.
 */
export class Layout {
  constructor(
    private readonly file: ts.SourceFile,
    private readonly labels: Labels,
  ) {}

  /** A type as it follows `=` or `:`, with the space or line break before it. */
  value(node: ts.TypeNode, indent: string): string {
    const text = this.#type(node, indent);
    return text.startsWith("\n") ? text : ` ${text}`;
  }

  #type(written: ts.TypeNode, indent: string): string {
    const node = bare(written);
    if (ts.isTypeLiteralNode(node)) return this.#object(node, indent);
    if (ts.isUnionTypeNode(node)) return this.#union(this.#arms(node), indent);
    if (ts.isIntersectionTypeNode(node))
      return node.types.map((part) => this.#operand(part, indent)).join(" & ");
    if (ts.isArrayTypeNode(node)) return `${this.#operand(node.elementType, indent)}[]`;
    if (ts.isRestTypeNode(node)) return `...${this.#type(node.type, indent)}`;
    if (ts.isTupleTypeNode(node))
      return `[${node.elements.map((it) => this.#element(it, indent)).join(", ")}]`;
    return node.getText(this.file);
  }

  #arms(written: ts.TypeNode): ts.TypeNode[] {
    const node = bare(written);
    return ts.isUnionTypeNode(node) ? node.types.flatMap((arm) => this.#arms(arm)) : [node];
  }

  #grouped(text: string, indent: string): string {
    return text.startsWith("\n") ? `(${text}\n${indent})` : `(${text})`;
  }

  #operand(node: ts.TypeNode, indent: string): string {
    const text = this.#type(node, indent);
    const isCompound = ts.isUnionTypeNode(bare(node)) || ts.isIntersectionTypeNode(bare(node));
    return isCompound ? this.#grouped(text, indent) : text;
  }

  #element(node: ts.TypeNode, indent: string): string {
    const arms = this.#arms(node);
    const present = arms.filter(({ kind }) => kind !== ts.SyntaxKind.UndefinedKeyword);
    const [only] = present;
    if (!only || present.length === arms.length) {
      const text = this.#type(node, indent);
      return text.startsWith("\n") ? this.#grouped(text, indent) : text;
    }
    if (present.length === 1) return `${this.#operand(only, indent)}?`;
    return `${this.#grouped(this.#union(present, indent), indent)}?`;
  }

  #union(arms: readonly ts.TypeNode[], indent: string): string {
    const texts = arms.map((arm) => this.#operand(arm, `${indent}    `));
    const line = texts.join(" | ");
    if (!line.includes("\n") && indent.length + line.length <= lineWidth - 30) return line;
    return texts.map((text) => `\n${indent}  | ${text}`).join("");
  }

  #object({ members }: ts.TypeLiteralNode, indent: string): string {
    const inner = `${indent}  `;
    const lines = members.flatMap((member) => {
      if (ts.isIndexSignatureDeclaration(member)) return [`[key: string]:${this.value(member.type, inner)}`];
      if (!ts.isPropertySignature(member) || !member.type) return [];
      const { key, doc } = this.labels(member.name.getText(this.file), inner);
      return [
        `${doc && `${doc}\n${inner}`}${key}${member.questionToken ? "?" : ""}:${this.value(member.type, inner)}`,
      ];
    });
    const line = `{ ${lines.join("; ")} }`;
    const isShort = lines.length <= (indent ? 2 : 1) && indent.length + line.length <= lineWidth - 40;
    if (isShort && !line.includes("\n")) return line;
    return `{\n${lines.map((text) => `${inner}${text};\n`).join("")}${indent}}`;
  }
}
