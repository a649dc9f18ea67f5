import type { Carrier, NamedType } from "../../model/facts.js";
import type { Definitions, Schema } from "../../schema/schema.js";
import { capabilityOwners } from "./carriers.js";
import { type DeclaredCarrier, writtenFields } from "./declared-carriers.js";
import type { Container } from "./wire.js";

/** A key that a declaration has in its `_meta`, its `extensions` or its `experimental`. */
export interface DeclaredKey {
  key: string;
  container: Container;
  holder: string;
  carrier?: Carrier;
  schema: Schema;
  type: NamedType;
}

export function keysDeclaredIn(
  { type, carrier, fields }: DeclaredCarrier,
  definitions: Definitions,
): DeclaredKey[] {
  const holders = carrier && capabilityOwners[carrier] ? ["extensions", "experimental"] : ["_meta"];
  return fields
    .filter(([holder]) => holders.includes(holder))
    .flatMap(([holder, held]) =>
      writtenFields(held, definitions).map(([key, schema]) => {
        const container = holder === "_meta" ? "meta" : "capability";
        return { key, container, holder, carrier, schema, type } as const;
      }),
    )
    .filter(({ key }) => key !== "progressToken");
}
