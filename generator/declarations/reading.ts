import type { ts } from "ts-morph";
import type { Reporter } from "../diagnostics/reporter.js";
import type { Schema } from "../schema/schema.js";
import type { Parsed } from "./parse.js";
import type { Lookup, Member } from "./shapes.js";

/** Abandons the type being read. Whoever throws it has reported why. */
export class Unreadable extends Error {}

/** What the readers of each kind of syntax share while they read one declaration. */
export interface Reading {
  parsed: Parsed;
  reporter: Reporter;
  /** The schema of any type node. */
  read(node: ts.TypeNode): Schema;
  /** The same for the type of a member, which may also be `undefined` or `never`. */
  readMember(node: ts.TypeNode): Member;
  /** A reference to the type written as `name`. */
  refer(name: string, node: ts.Node): Schema;
  /** Looks into named types for the sake of `node`, which is abandoned when one can't be had. */
  lookupFor(node: ts.Node): Lookup;
  /** `schema` with what the comment on `node` says. */
  annotate(schema: Schema, comment: string, node: ts.Node): Schema;
  /** Reports `node` as outside the subset, and abandons the type. */
  refuse(node: ts.Node, construct: string): never;
}
