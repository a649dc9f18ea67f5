import type { Node } from "ts-morph";
import { refTo, type Schema } from "../schema/schema.js";
import { UniqueNames } from "../unique-names.js";
import { withinLimits } from "./reading.js";

export interface Instance {
  name: string;
  schema: Schema;
  /** Where it is first used. */
  node: Node;
}

/**
 * The types that a generic or computed type comes to. Each is written out where it is used,
 * unless it contains itself: then it needs a name.
 */
export class Instances {
  readonly named = new Map<string, Instance>();
  readonly #states = new Map<unknown, { name?: string; schema?: Schema }>();
  readonly #names: UniqueNames;

  constructor(taken: Iterable<string>) {
    this.#names = new UniqueNames(taken);
  }

  schemaOf(name: string): Schema | undefined {
    return this.named.get(name)?.schema;
  }

  /** Reads the type that `key` stands for, once. */
  once(key: unknown, wantedName: () => string, node: Node, read: () => Schema): Schema {
    const known = this.#states.get(key);
    if (known) return known.schema ?? refTo((known.name ??= this.#names.claim(wantedName())));
    const state: { name?: string; schema?: Schema } = {};
    this.#states.set(key, state);
    try {
      const schema = withinLimits(read(), node);
      if (state.name) this.named.set(state.name, { name: state.name, schema, node });
      return (state.schema = state.name ? refTo(state.name) : schema);
    } finally {
      if (!state.schema) this.#states.delete(key);
    }
  }
}
