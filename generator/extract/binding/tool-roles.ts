import { groupBy } from "../../collections.js";
import type { Operation, Slot } from "../../model/facts.js";
import { declaredKeys, shapesOf } from "../../schema/shapes.js";
import { type DeclaredTypes, wordsOf } from "./declared-types.js";
import type { KeyPlace } from "./key-places.js";
import { sketchAt, textAt } from "./loose-json.js";
import { halfSchema, likeliestType } from "./message-types.js";
import type { Half } from "./protocol.js";
import type { Shown } from "./shown-messages.js";
import { namesTool } from "./wire.js";

/** Where a tool call and its result keep their payloads. */
export const toolPayloads: Record<Half, string> = { params: "arguments", result: "structuredContent" };

export function toolPayload({ message }: Shown) {
  return message && sketchAt(message.body, [toolPayloads[message.half]]);
}

export interface ToolRole {
  operation: Operation;
  shown: Shown[];
}

/** A tool for each field of a server capability that names one, such as `searchTool`. */
export function toolRolesOf(
  slots: ReadonlyMap<KeyPlace, Slot>,
  shown: readonly Shown[],
  types: DeclaredTypes,
) {
  const { topics } = types;
  const calls = shown.filter(({ message }) => message?.method === "tools/call");
  const callsByTop = groupBy(calls, ({ section }) => topics.top(section));
  return [...slots].flatMap(([place, slot]): ToolRole[] => {
    if (slot.carrier !== "server-capabilities") return [];
    const keys = shapesOf([slot.schema], types.definitions).flatMap(declaredKeys);
    const fields = [...new Set(keys)].filter(namesTool);
    const nearby = (callsByTop.get(topics.top(slot.section)) ?? []).filter(({ section }) =>
      topics.contains(slot.section, section),
    );
    return fields.map((field) => {
      const tools = place.shown.map(({ sketch }) => textAt(sketch, field));
      const alone = fields.length === 1;
      const examples = nearby.filter(({ message }) =>
        tools.length > 0 ? tools.includes(message?.tool) : alone,
      );
      const half = (wanted: Half) => {
        const samples = examples.flatMap((example) => {
          const sketch = example.message?.half === wanted ? toolPayload(example) : undefined;
          return sketch ? [{ sketch, section: example.section, at: example.at }] : [];
        });
        const words = [...wordsOf(slot.key), ...wordsOf(field).slice(0, -1)];
        const type = likeliestType({ half: wanted, words, sections: [slot.section], samples, alone }, types);
        return { type, schema: halfSchema(type?.name, samples, types) };
      };
      const [params, result] = [half("params"), half("result")];
      const declared = params.type ?? result.type;
      const operation: Operation = {
        id: `${slot.key}.${field}`,
        kind: "tool",
        method: "tools/call",
        toolField: field,
        sender: "host",
        receiver: "server",
        params: params.schema,
        result: result.schema,
        capability: slot.id,
        section: declared?.section ?? slot.section,
        origin: declared ? "declared" : slot.origin,
        at: slot.at,
      };
      return { operation, shown: examples };
    });
  });
}
