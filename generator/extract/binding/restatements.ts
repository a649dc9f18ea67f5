import { readDeclarations } from "../../declarations/index.js";
import { Reporter } from "../../diagnostics/reporter.js";
import type { NamedType } from "../../model/facts.js";
import type { Outline } from "../outline.js";
import type { DeclaredTypes } from "./declared-types.js";
import { carrierOfCoreType } from "./protocol.js";

/**
 * A spec may restate one of MCP's types in several places, each time with the fields that it adds there.
 * Only one becomes the type. These are the others, which still tell of keys.
 */
export function restatements({ placed }: Outline, { all, definitions }: DeclaredTypes): NamedType[] {
  const winners = new Map(
    all.filter(({ name }) => carrierOfCoreType(name)).map(({ name, section }) => [name, section]),
  );
  if (winners.size === 0) return [];
  return placed.flatMap(({ block, section }) => {
    if (block.kind !== "code" || block.language !== "ts") return [];
    const isOther = (name = "") => winners.has(name) && winners.get(name) !== section;
    if (![...block.text.matchAll(/\b(?:interface|type) (\w+)/g)].some(([, name]) => isOther(name))) return [];
    // What is wrong with the block has been reported already.
    return readDeclarations([block], new Reporter(), { known: definitions })
      .filter(({ name }) => isOther(name))
      .map(({ name, schema, at }): NamedType => ({ name, schema, section, origin: "declared", at }));
  });
}
