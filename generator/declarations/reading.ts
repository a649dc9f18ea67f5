import type { Node } from "ts-morph";
import type { Schema } from "../schema/schema.js";
import { excessOf } from "./limits.js";
import type { Scope } from "./scope.js";
import type { Member } from "./shapes.js";
import type { Place } from "./unread.js";

/** Where in which type the readers are. */
export interface Reading extends Place {
  scope: Scope;
  /** Inside a generic declaration, the argument for each of its type parameters. */
  typeArguments: ReadonlyMap<string, Member>;
}

/** Abandons the field being read, or the whole type outside any field. The message completes "because …". */
export class Unreadable extends Error {
  constructor(
    readonly node: Node,
    cause: string,
    readonly code: "unsupported-type" | "missing-type" | "dependent-type" = "unsupported-type",
  ) {
    super(cause);
  }
}

export function refuse(node: Node, construct: string): never {
  throw new Unreadable(node, `extgen does not read ${construct}`);
}

export function refuseAsNotJson(node: Node, type = node.getText()): never {
  throw new Unreadable(node, `${type.replace(/\s+/g, " ").slice(0, 60)} is no JSON type`);
}

/** Abandons the whole declaration. The message is the limit that it is past. */
export class TooLarge extends Error {
  constructor(
    readonly node: Node,
    excess: string,
  ) {
    super(excess);
  }
}

export function withinLimits(schema: Schema, node: Node): Schema {
  const excess = excessOf(schema);
  if (excess) throw new TooLarge(node, excess);
  return schema;
}

/** Something is computed from a type parameter, so the checker must take over where the arguments are given. */
export class NeedsArguments extends Error {}
