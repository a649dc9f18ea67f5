import { Node, type SourceFile } from "ts-morph";
import type { Position } from "../diagnostics/diagnostic.js";
import type { Code, Values } from "../diagnostics/reporter.js";
import type { Definitions, Schema } from "../schema/schema.js";
import { coreDefinitions } from "../spec/core-schema.js";
import { annotate } from "./annotate.js";
import type { ParsedBlock } from "./blocks.js";
import { Checker } from "./checker.js";
import { Instances } from "./instances.js";
import { maxDepth, maxSources, tooDeep } from "./limits.js";
import { type Declared, type Meaning, Names } from "./names.js";
import { positionOf } from "./parse.js";
import { readDeclared } from "./read-declared.js";
import { NeedsArguments, type Reading, TooLarge, Unreadable, withinLimits } from "./reading.js";
import type { Lookup } from "./shapes.js";
import { outcomeAt, type Place, type UnreadParts } from "./unread.js";

/** Reads each declaration once, when it is first needed, and holds what the readers share. */
export class Scope {
  readonly names: Names;
  readonly instances: Instances;
  readonly #types: Map<string, Declared>;
  readonly #blocks: Map<SourceFile, ParsedBlock>;
  readonly #schemas = new Map<Declared, Schema | undefined>();
  readonly #inProgress = new Set<Declared>();
  readonly #warnings = new Set<string>();
  #checker?: Checker;
  #depth = 0;
  /** Nothing will be generated, so reading on would only take time. */
  #isPastLimit = false;

  constructor(
    blocks: readonly ParsedBlock[],
    private readonly known: Definitions,
    readonly unread: UnreadParts,
  ) {
    this.names = new Names(blocks, known, unread);
    this.#blocks = new Map(blocks.map((parsed) => [parsed.file, parsed]));
    const types = this.names.declared.filter(({ node }) => !Node.isVariableDeclaration(node));
    this.#types = new Map(types.map((it) => [it.name, it]));
    this.instances = new Instances([...this.#types.keys(), ...known.keys()]);
  }

  /** Started on first use, since most specs compute no type. */
  get checker(): Checker {
    this.#checker ??= new Checker([...this.#blocks.values()], this.names, this.known);
    return this.#checker;
  }

  blockOf(node: Node): ParsedBlock {
    const parsed = this.#blocks.get(node.getSourceFile());
    if (!parsed) throw new Error("A node is from no block.");
    return parsed;
  }

  at(node: Node): Position {
    return positionOf(this.blockOf(node), node);
  }

  resolve(name: string, node: Node, space?: "constants"): Meaning {
    return this.names.resolve(name, this.blockOf(node).at.source, node, space);
  }

  /** Undefined for a declaration that can't be read, or that is being read. */
  schemaOf(declared: Declared): Schema | undefined {
    if (this.#isPastLimit || declared.broken || this.#inProgress.has(declared)) return undefined;
    if (!this.#schemas.has(declared)) {
      this.#inProgress.add(declared);
      const { name: type, node, parsed } = declared;
      const place = { type, path: [], block: parsed.block };
      this.#schemas.set(
        declared,
        this.attempt(place, node, (reading) => readDeclared(declared, reading)),
      );
      this.#inProgress.delete(declared);
    }
    return this.#schemas.get(declared);
  }

  /** What `read` makes of the whole type at `node`, or undefined when that has been reported as unreadable. */
  attempt(place: Place, node: Node, read: (reading: Reading) => Schema): Schema | undefined {
    try {
      return withinLimits(read({ ...place, scope: this, typeArguments: new Map() }), node);
    } catch (thrown) {
      // The checker recurses on chains of types that no limit of ours has seen yet.
      const error = thrown instanceof RangeError ? new TooLarge(node, tooDeep) : thrown;
      if (error instanceof TooLarge) {
        this.#isPastLimit = true;
        this.unread.reporter.report("type-too-large", this.at(error.node), { excess: error.message });
      } else if (error instanceof NeedsArguments)
        this.skip(place, node, new Unreadable(node, "it is computed from type arguments that nothing gives"));
      else this.skip(place, node, error);
      return undefined;
    }
  }

  /** Reports that the type or field written as `node` is not read. Any other error is thrown on. */
  skip({ type, path, block }: Place, node: Node, error: unknown): void {
    if (!(error instanceof Unreadable)) throw error;
    const values = { outcome: outcomeAt({ type, path }), cause: error.message };
    this.unread.add({ type, path, block }, node.getFullText(), error.code, this.at(error.node), values);
  }

  /** Guards the stack. Parentheses and the types being read for another's sake count too, hence the margin. */
  nested<T>(node: Node, read: () => T): T {
    if (this.#depth >= 2 * maxDepth) throw new TooLarge(node, tooDeep);
    this.#depth++;
    try {
      return read();
    } finally {
      this.#depth--;
    }
  }

  /** Looks into a named type, if it can be had. */
  readonly lookup: Lookup = (name) => {
    const declared = this.#types.get(name);
    if (!declared)
      return this.instances.schemaOf(name) ?? this.known.get(name) ?? coreDefinitions().get(name);
    return this.#depth >= 2 * maxDepth
      ? undefined
      : this.nested(declared.node, () => this.schemaOf(declared));
  };

  /** Looks into named types for the sake of `node`, which is abandoned when one can't be had. */
  lookupFor(node: Node): Lookup {
    let sources = 0;
    return (needed) => {
      if (++sources > maxSources) throw new TooLarge(node, `draws on more than ${maxSources} other types`);
      const schema = this.nested(node, () => this.lookup(needed));
      if (schema) return schema;
      if (this.isBeingRead(needed))
        throw new Unreadable(node, `it is made from ${needed}, which it is a part of`);
      throw new Unreadable(node, `it needs ${needed}, which could not be read`, "dependent-type");
    };
  }

  isBeingRead(name: string): boolean {
    const declared = this.#types.get(name);
    return declared !== undefined && this.#inProgress.has(declared);
  }

  /** `schema` with what the comment on `node` says. */
  annotate(schema: Schema, comment: string, node: Node): Schema {
    return annotate(schema, comment, this.lookup, (tag, reason) =>
      this.warn("unusable-tag", node, { tag, reason }),
    );
  }

  /** Warns once, though a generic declaration is read once for each use. */
  warn<C extends Code>(code: C, node: Node, values: Values<C>): void {
    const at = this.at(node);
    const key = JSON.stringify([code, at.source.file, at.line, at.column, values]);
    if (!this.#warnings.has(key)) this.unread.reporter.report(code, at, values);
    this.#warnings.add(key);
  }
}
