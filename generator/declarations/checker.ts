import { type EnumMember, Node, Project, type SourceFile, ts, type Type } from "ts-morph";
import { distinct, oncePer } from "../collections.js";
import type { Definitions, Schema } from "../schema/schema.js";
import { coreDefinitions } from "../spec/core-schema.js";
import type { ParsedBlock } from "./blocks.js";
import { type Declared, isDeclared, type Names } from "./names.js";
import { outsideModule } from "./outside-module.js";
import { wordsIn } from "./parse.js";
import { refuse } from "./reading.js";
import { blank } from "./repair.js";

const rootOf = ({ localName }: Declared): string => localName.replace(/\..*/, "");

const childrenOf = oncePer((node: Node) => node.forEachChildAsArray());

/** The node of the same kind and place in the other copy of a block. */
function sameNodeIn(file: SourceFile, node: Node): Node | undefined {
  const [start, end] = [node.getStart(), node.getEnd()];
  let found: Node | undefined = file;
  while (
    found &&
    !(found.getKind() === node.getKind() && found.getStart() === start && found.getEnd() === end)
  )
    found = childrenOf(found).find((child) => child.containsRange(start, end));
  return found;
}

/**
 * ts-morph's type checker, over a copy of the blocks that compiles: each is a module that holds
 * only the declarations in force, at their own offsets, and imports what its names mean.
 */
export class Checker {
  readonly #project = new Project({
    useInMemoryFileSystem: true,
    compilerOptions: { strict: true, lib: ["lib.es5.d.ts"], types: [], target: ts.ScriptTarget.ESNext },
  });
  /** From each block to its copy, and back. */
  readonly #twins = new Map<SourceFile, SourceFile>();
  readonly #paths: Map<ParsedBlock, string>;
  readonly #declared: Map<Node, Declared>;
  readonly #outside = new Map<SourceFile, { prefix: string; fields: Map<number, Schema | false> }>();

  constructor(
    blocks: readonly ParsedBlock[],
    private readonly names: Names,
    known: Definitions,
  ) {
    this.#paths = new Map(blocks.map((parsed, index) => [parsed, `./${index}`]));
    this.#declared = new Map(
      names.declared.flatMap((it) => [it, ...it.additions].map(({ node }) => [node, it])),
    );
    for (const [parsed, path] of this.#paths) {
      const twin = this.#project.createSourceFile(`${path}.ts`, this.#moduleText(parsed));
      this.#twins.set(parsed.file, twin).set(twin, parsed.file);
    }
    for (const [path, prefix, definitions] of [
      ["mcp", "MCP.", coreDefinitions()],
      ["known", "", known],
    ] as const) {
      const { text, fields } = outsideModule(definitions, prefix);
      this.#outside.set(this.#project.createSourceFile(`${path}.ts`, text), { prefix, fields });
    }
  }

  #moduleText(parsed: ParsedBlock): string {
    const own = parsed.declarations.flatMap(({ node, broken }) =>
      broken ? [] : (this.#declared.get(node) ?? []),
    );
    const holders = new Set(own.flatMap(({ node }) => [node, ...node.getAncestors()]));
    for (const { node } of own.flatMap(({ additions }) => additions)) holders.add(node);
    const code = parsed.file
      .getStatements()
      .map((statement) => (holders.has(statement) ? statement.getFullText() : blank(statement.getFullText())))
      .join("");
    const roots = new Set(own.map(rootOf));
    const qualified = code.match(/[\w$]+\.[\w$]+/g) ?? [];
    const foreign = distinct([...wordsIn(code), ...qualified]).filter(
      (name) => !roots.has(name.replace(/\..*/, "")),
    );
    const imports = new Map(foreign.flatMap((name) => this.#importsOf(name, parsed)));
    const exports = [...roots].map((name) => `${name} as ${name}$`);
    return [code, ...imports.values(), `export { ${exports.join()} }`].join("\n;");
  }

  /** The statement that brings `name` into a block, by the identifier that it binds. */
  #importsOf(name: string, { at }: ParsedBlock): [string, string][] {
    const [head = "", member] = name.split(".");
    const meaning =
      this.names.resolve(name, at.source) ?? this.names.resolve(name, at.source, undefined, "constants");
    if (typeof meaning === "string") {
      const from = meaning.startsWith("MCP.") ? "./mcp" : "./known";
      const clause = member ? `* as ${head}` : `{ ${meaning.replace("MCP.", "")} as ${head} }`;
      return [[head, `import ${clause} from "${from}"`]];
    }
    if (!isDeclared(meaning)) return [];
    const isWholeModule = member && !meaning.localName.includes(".");
    const clause = isWholeModule ? `* as ${head}` : `{ ${rootOf(meaning)}$ as ${head} }`;
    return [[head, `import ${clause} from "${this.#paths.get(meaning.parsed)}"`]];
  }

  /** The other copy of a node of a block, in either direction. Undefined for a node of any other file. */
  twinOf(node: Node): Node | undefined {
    const file = this.#twins.get(node.getSourceFile());
    return file && sameNodeIn(file, node);
  }

  #inProgram(node: Node): Node {
    return this.twinOf(node) ?? refuse(node, "this syntax");
  }

  typeAt(node: Node): Type {
    return this.#inProgram(node).getType();
  }

  valueOf(member: EnumMember): string | number | undefined {
    return this.#inProgram(member).asKindOrThrow(ts.SyntaxKind.EnumMember).getValue();
  }

  get program(): ts.TypeChecker {
    return this.#project.getTypeChecker().compilerObject;
  }

  /** The name that a declaration in the checker's program has in the model. */
  nameOf(declaration: Node): string | undefined {
    const outside = this.#outside.get(declaration.getSourceFile());
    if (outside)
      return Node.isTypeAliasDeclaration(declaration) ? outside.prefix + declaration.getName() : undefined;
    const original = this.twinOf(declaration);
    return original && this.#declared.get(original)?.name;
  }

  /** The schema of a field of a known or MCP type. */
  outsideField(declaration: Node): Schema | false | undefined {
    return this.#outside.get(declaration.getSourceFile())?.fields.get(declaration.getStart());
  }
}
