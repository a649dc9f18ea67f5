import { basename, dirname, resolve } from "node:path";
import { pascalCase } from "change-case";
import { Node } from "ts-morph";
import { groupBy } from "../collections.js";
import type { Source } from "../diagnostics/diagnostic.js";
import { isTypeScriptFile } from "../markdown/document.js";
import type { Definitions } from "../schema/schema.js";
import { coreDefinitions } from "../spec/core-schema.js";
import { UniqueNames } from "../unique-names.js";
import type { ParsedBlock, Written } from "./blocks.js";
import { positionOf } from "./parse.js";
import { mergesWith, saysTheSame, supersedes } from "./restatements.js";
import type { UnreadParts } from "./unread.js";

/** The declaration that holds for a name, under the name that it has in the model. */
export interface Declared extends Written {
  name: string;
  /** Further interfaces of the same name, which add to it. */
  additions: Written[];
}

/** A declaration, the name of a known or MCP type, or the module that an import fails to find. */
export type Meaning = Declared | string | { notGiven: string } | undefined;

/** `name` is "" for the whole module. */
interface Import {
  from: string;
  name: string;
}

/** The names of one file. All blocks of a document share them. */
interface Module {
  source: Source;
  types: Map<string, Declared>;
  constants: Map<string, Declared>;
  imports: Map<string, Import>;
}

type Space = "types" | "constants";

const withoutEnding = (path: string): string => path.replace(/(?:\.d)?\.(?:[cm]?[jt]s|mdx?)$/, "");

function importsIn({ file }: ParsedBlock): [string, Import][] {
  const imported = file.getImportDeclarations().flatMap((declaration) => {
    const from = declaration.getModuleSpecifier().getText().slice(1, -1);
    const whole = declaration.getNamespaceImport() ?? declaration.getDefaultImport();
    return [
      ...declaration.getNamedImports().map((it) => ({ from, name: it.getName(), as: it.getAliasNode() })),
      ...(whole ? [{ from, name: declaration.getNamespaceImport() ? "" : whole.getText(), as: whole }] : []),
    ];
  });
  const passedOn = file.getExportDeclarations().flatMap((declaration) => {
    const from = declaration.getModuleSpecifier()?.getLiteralText();
    return from
      ? declaration.getNamedExports().map((it) => ({ from, name: it.getName(), as: it.getAliasNode() }))
      : [];
  });
  return [...imported, ...passedOn].map(({ from, name, as }) => [as?.getText() ?? name, { from, name }]);
}

/** Settles which declaration each name means, within and between files. */
export class Names {
  readonly declared: Declared[] = [];
  readonly #modules = new Map<string, Module>();
  /** The first declaration of each name in any file, for files that use a name without importing it. */
  readonly #anywhere = { types: new Map<string, Declared>(), constants: new Map<string, Declared>() };
  readonly #taken = new UniqueNames();

  constructor(
    blocks: readonly ParsedBlock[],
    private readonly known: Definitions,
    private readonly unread: UnreadParts,
  ) {
    for (const [file, parsed] of groupBy(blocks, ({ at }) => at.source.file)) {
      const source = parsed[0]?.at.source ?? { file, text: "" };
      const imports = new Map(parsed.flatMap(importsIn));
      const module: Module = { source, imports, types: new Map(), constants: new Map() };
      this.#modules.set(file, module);
      const written = parsed.flatMap(({ declarations }) => declarations);
      for (const it of written) this.#declare(it, module);
      const chosen = new Map(
        [...module.types.values(), ...module.constants.values()].map((it) => [it.node, it]),
      );
      for (const { node } of written) this.#publish(chosen.get(node), module);
    }
  }

  #declare(written: Written, module: Module): void {
    const space = module[spaceOf(written)];
    const first = space.get(written.localName);
    if (first && mergesWith(written, first)) return void first.additions.push(written);
    const replaces = !first || supersedes(written, first);
    if (replaces) space.set(written.localName, { ...written, name: "", additions: [] });
    if (first) this.#reportSkipped(replaces ? first : written, replaces ? written : first);
  }

  #reportSkipped(skipped: Written, used: Written): void {
    if (skipped.broken || spaceOf(skipped) === "constants") return;
    const { localName: name, node, parsed } = skipped;
    const [at, values] = [positionOf(parsed, node), { name, place: placeOf(used) }];
    if (saysTheSame(skipped, used)) this.unread.reporter.report("repeated-type", at, values);
    else
      this.unread.add(
        { type: name, path: [], block: parsed.block },
        node.getText(),
        "restated-type",
        at,
        values,
      );
  }

  /** Gives a declaration its name in the model, where all files share one list of names. */
  #publish(declared: Declared | undefined, module: Module): void {
    if (!declared) return;
    const { localName, parsed, node } = declared;
    const space = spaceOf(declared);
    const first = this.#anywhere[space].get(localName);
    if (!first) this.#anywhere[space].set(localName, declared);
    const wanted = localName.replaceAll(".", "");
    if (space === "constants") declared.name = wanted;
    else if (!first) declared.name = this.#taken.claim(wanted);
    else if (!isTypeScriptFile(module.source) && saysTheSame(declared, first)) {
      module.types.set(localName, first);
      return;
    } else if (!isTypeScriptFile(module.source) && isTypeScriptFile(first.parsed.at.source)) {
      // Markdown often abridges a type of the spec's `schema.ts`.
      this.#reportSkipped(declared, first);
      module.types.set(localName, first);
      return;
    } else {
      const prefix = pascalCase(withoutEnding(basename(module.source.file))).replace(/^[\d_]+/, "");
      declared.name = this.#taken.claim(prefix + wanted);
      const values = { name: localName, place: placeOf(first), renamed: declared.name };
      this.unread.reporter.report("renamed-type", positionOf(parsed, node), values);
    }
    this.declared.push(declared);
  }

  /** The MCP type that `name` would mean if no document declared it. */
  core(name: string): string | undefined {
    return [name, `MCP.${name}`].find((candidate) => coreDefinitions().has(candidate));
  }

  /** What `name` means in `source`, inside the namespaces that are around `node`. */
  resolve(name: string, source: Source, node?: Node, space: Space = "types"): Meaning {
    const module = this.#modules.get(source.file);
    const namespaces = (node?.getAncestors() ?? [])
      .filter(Node.isModuleDeclaration)
      .map((it) => it.getName());
    const inner = namespaces.map((_, index) => [...namespaces.slice(index).reverse(), name].join("."));
    const own = inner.map((candidate) => module?.[space].get(candidate)).find(Boolean);
    return own ?? this.#resolveIn(module, name, space, new Set());
  }

  #resolveIn(module: Module | undefined, name: string, space: Space, seen: Set<Import>): Meaning {
    const own = module?.[space].get(name);
    if (own) return own;
    const [head = "", ...rest] = name.split(".");
    const imported = module?.imports.get(head);
    if (!module || !imported || seen.has(imported)) {
      const outside = space === "types" ? (this.known.has(name) ? name : this.core(name)) : undefined;
      return this.#anywhere[space].get(name) ?? outside;
    }
    const wanted = [imported.name, ...rest].filter(Boolean).join(".");
    const target = this.#moduleAt(imported.from, module.source);
    if (target) return this.#resolveIn(target, wanted, space, seen.add(imported));
    const isMcp = head === "MCP" || /^@modelcontextprotocol\/|^mcp(?:\/|$)/.test(imported.from);
    if (isMcp) return space === "types" ? this.core(wanted) : undefined;
    // A document may show, in its own blocks, the file that it imports from.
    return module[space].get(wanted) ?? { notGiven: imported.from };
  }

  #moduleAt(specifier: string, from: Source): Module | undefined {
    if (!specifier.startsWith(".")) return undefined;
    const wanted = resolve(dirname(from.file), withoutEnding(specifier));
    const paths = [wanted, resolve(wanted, "index")];
    return [...this.#modules.values()].find(
      ({ source }) => source.file !== from.file && paths.includes(resolve(withoutEnding(source.file))),
    );
  }
}

const spaceOf = ({ node }: Written): Space => (Node.isVariableDeclaration(node) ? "constants" : "types");

function placeOf({ parsed, node }: Written): string {
  const { source, line } = positionOf(parsed, node);
  return `${source.file}:${line}`;
}

export const isDeclared = (meaning: Meaning): meaning is Declared =>
  typeof meaning === "object" && "node" in meaning;
