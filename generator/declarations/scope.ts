import type { ts } from "ts-morph";
import type { Position } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { type Definitions, refTo, type Schema } from "../schema/schema.js";
import { coreDefinitions } from "../spec/core-schema.js";
import { annotate } from "./annotate.js";
import type { Written } from "./blocks.js";
import { commentOn } from "./comments.js";
import { compiler } from "./compiler.js";
import { excessOf, maxDepth, maxSources, tooDeep } from "./limits.js";
import type { Parsed } from "./parse.js";
import { readInterface } from "./read-object.js";
import { readMemberType, readType } from "./read-type.js";
import { type Reading, Unreadable } from "./reading.js";
import type { Lookup } from "./shapes.js";

/** Built-in types that a spec may well mention, though JSON has no such values. */
const builtIn =
  /^(?:Date|RegExp|URL|Blob|File|Function|Object|String|Number|Boolean|Symbol|BigInt|(?:Array)?Buffer|\w+\d+Array)$/;

function readDeclared({ node, parsed }: Written, reading: Reading): Schema {
  const ts = compiler();
  if (ts.isEnumDeclaration(node)) return reading.refuse(node, "enums");
  if (node.typeParameters) return reading.refuse(node.name, "generic declarations");
  if (ts.identifierToKeywordKind(node.name))
    return reading.refuse(node.name, "a type that is named like a keyword");
  const type = ts.isTypeAliasDeclaration(node) ? node.type : undefined;
  const schema = ts.isTypeAliasDeclaration(node) ? reading.read(node.type) : readInterface(node, reading);
  return reading.annotate(schema, commentOn(node, type, parsed.file), node);
}

/** Resolves names, and reads each declaration once, when it is first needed. */
export class Scope {
  readonly #schemas = new Map<Written, Schema | undefined>();
  readonly #inProgress = new Set<Written>();
  #depth = 0;

  constructor(
    private readonly declared: ReadonlyMap<string, Written>,
    private readonly known: Definitions,
    private readonly reporter: Reporter,
  ) {}

  /** Undefined for a declaration that can't be read, or that is being read. */
  schemaOf(written: Written): Schema | undefined {
    if (written.broken || this.#inProgress.has(written)) return undefined;
    if (!this.#schemas.has(written)) {
      this.#inProgress.add(written);
      const { name, node, parsed } = written;
      this.#schemas.set(
        written,
        this.attempt(name, node, parsed, (reading) => readDeclared(written, reading)),
      );
      this.#inProgress.delete(written);
    }
    return this.#schemas.get(written);
  }

  /** What `read` makes of `node`, or undefined when that has been reported as unreadable. */
  attempt(
    name: string,
    node: ts.Node,
    parsed: Parsed,
    read: (reading: Reading) => Schema,
  ): Schema | undefined {
    const depth = this.#depth;
    try {
      const schema = read(this.#reading(name, parsed));
      const excess = excessOf(schema);
      if (excess) this.reporter.report("type-too-large", parsed.at(node), { excess });
      return excess ? undefined : schema;
    } catch (error) {
      if (error instanceof Unreadable) return undefined;
      throw error;
    } finally {
      this.#depth = depth;
    }
  }

  #lookup = (name: string): Schema | undefined => {
    const written = this.declared.get(name);
    if (!written) return this.known.get(name) ?? coreDefinitions().get(name);
    return this.#isTooDeep ? undefined : this.#nested(() => this.schemaOf(written));
  };

  #lookupFor(name: string, node: ts.Node, reading: Reading): Lookup {
    const at = reading.parsed.at(node);
    let sources = 0;
    return (needed) => {
      if (this.#isTooDeep) this.#refuseSize(at, tooDeep);
      if (++sources > maxSources) this.#refuseSize(at, `draws on more than ${maxSources} other types`);
      const schema = this.#lookup(needed);
      if (schema) return schema;
      const written = this.declared.get(needed);
      if (written && this.#inProgress.has(written)) {
        if (!compiler().isHeritageClause(node))
          reading.refuse(node, `a utility type over ${needed} within ${needed}`);
        this.reporter.report("circular-type", at, { name: needed });
      } else if (written) this.reporter.report("dependent-type", at, { name, needed });
      throw new Unreadable();
    };
  }

  /** Guards the stack. Parentheses and the types being read for another's sake count too, hence the margin. */
  get #isTooDeep(): boolean {
    return this.#depth >= 2 * maxDepth;
  }

  #refuseSize(at: Position, excess: string): never {
    this.reporter.report("type-too-large", at, { excess });
    throw new Unreadable();
  }

  #nested<T>(read: () => T): T {
    this.#depth++;
    const result = read();
    this.#depth--;
    return result;
  }

  #resolve(name: string): string | undefined {
    if (this.declared.has(name) || this.known.has(name)) return name;
    return [name, `MCP.${name}`].find((candidate) => coreDefinitions().has(candidate));
  }

  #reading(name: string, parsed: Parsed): Reading {
    const { reporter } = this;
    const reading: Reading = {
      parsed,
      reporter,
      read: (node) => {
        if (this.#isTooDeep) this.#refuseSize(parsed.at(node), tooDeep);
        return this.#nested(() => readType(node, reading));
      },
      readMember: (node) => readMemberType(node, reading),
      refer: (written, node) => {
        const resolved = this.#resolve(written);
        if (resolved) return refTo(resolved);
        if (builtIn.test(written)) return reading.refuse(node, `${written}, which is no JSON type`);
        reporter.report("missing-type", parsed.at(node), { name: written });
        // Reading goes on, so that one run reports every missing name.
        return refTo(written);
      },
      lookupFor: (node) => this.#lookupFor(name, node, reading),
      annotate: (schema, comment, node) =>
        annotate(schema, comment, this.#lookup, (tag, reason) =>
          reporter.report("unusable-tag", parsed.at(node), { tag, reason }),
        ),
      refuse: (node, construct) => {
        reporter.report("unsupported-type", parsed.at(node), { name, construct });
        throw new Unreadable();
      },
    };
    return reading;
  }
}
