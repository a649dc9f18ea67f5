/** Fields that a spec adds to MCP's own types, capabilities without a prefix among them. */
import { groupBy } from "../../collections.js";
import { type Carrier, type Fact, type Slot, slotId } from "../../model/facts.js";
import type { Schema } from "../../schema/schema.js";
import { capabilitiesLabelled, capabilityOwners, carrierOfSketch, messageCarrier } from "./carriers.js";
import { type DeclaredCarrier, writtenFields } from "./declared-carriers.js";
import type { Evidence } from "./evidence.js";
import { inferSchema, type Sample } from "./infer.js";
import { keysOf, type Sketch, walkSketch } from "./loose-json.js";
import { capabilitiesIn } from "./mentioned-capabilities.js";
import { appsIdentifier, coreFieldsAt } from "./protocol.js";
import { lastSentence, spansOf } from "./sentences.js";
import { capabilityCarriers } from "./shown-keys.js";
import type { Shown } from "./shown-messages.js";

interface Sighting extends Fact {
  carrier: Carrier;
  path: string[];
  schema?: Schema;
  sample?: Sample;
}

/** These hold keys, which are read as such. */
const holders = new Set(["_meta", "extensions", "experimental"]);

/** The paths among `fields` that MCP lacks. With `restated`, also the innermost that it has. */
function newPaths<Node>(
  carrier: Carrier,
  fields: Iterable<[string, Node]>,
  inside: (node: Node) => [string, Node][],
  restated: boolean,
  above: readonly string[] = [],
): [string[], Node][] {
  const known = coreFieldsAt(carrier, above);
  return [...fields].flatMap(([key, node]): [string[], Node][] => {
    const path = [...above, key];
    if (holders.has(key)) return [];
    if (!known.includes(key)) return [[path, node]];
    const isGroup =
      path.length === 1 && (capabilityOwners[carrier] || coreFieldsAt(carrier, path).length > 0);
    if (isGroup && inside(node).length > 0 && !key.endsWith("Schema"))
      return newPaths(carrier, inside(node), inside, restated, path);
    return restated ? [[path, node]] : [];
  });
}

function declaredFields(
  { type, carrier, fields, amends }: DeclaredCarrier,
  { types, amendsMcp, identifier }: Evidence,
): Sighting[] {
  // MCP Apps defines the host context, and so adds nothing to it.
  if (carrier === "host-context" && identifier === appsIdentifier) return [];
  const ofApps = carrier?.startsWith("host-") || carrier === "app-capabilities";
  if (!amends || !carrier || (!ofApps && coreFieldsAt(carrier).length === 0)) return [];
  const inside = (schema: Schema) => writtenFields(schema, types.definitions);
  // Beside a new field, MCP's own are only its surroundings.
  const restated =
    amendsMcp && Boolean(capabilityOwners[carrier]) && newPaths(carrier, fields, inside, false).length === 0;
  const { section, at } = type;
  return newPaths(carrier, fields, inside, restated).map(([path, schema]) => ({
    carrier,
    path,
    schema,
    section,
    origin: "declared",
    at,
  }));
}

function shownFields(shown: Shown, evidence: Evidence): Sighting[] {
  const { message, section, at } = shown;
  const found: Sighting[] = [];
  const inside = ({ members }: Sketch) => [...(members ?? [])];
  const add = (carrier: Carrier, node: Sketch, restated: boolean, wanted: (key: string) => boolean) => {
    for (const [path, sketch] of newPaths(carrier, inside(node), inside, restated))
      if (wanted(path.at(-1) ?? ""))
        found.push({ carrier, path, sample: { sketch, section, at }, section, origin: "example", at });
  };
  // A fragment may start inside the capabilities, if its caption says so and names the field.
  const caption = lastSentence(shown.caption);
  if (!message && /\bcapabilit/i.test(caption))
    for (const carrier of capabilitiesLabelled(caption, evidence))
      if (coreFieldsAt(carrier).length > 0)
        add(
          carrier,
          shown.sketch,
          false,
          (key) => /^\w+$/.test(key) && !/capabilities/i.test(key) && spansOf(caption).includes(key),
        );
  walkSketch(shown.sketch, (node, path, outer) => {
    if (path[0] === "error" || path.at(-1) === "arguments") return false;
    if (/capabilities$/i.test(String(path.at(-1)))) {
      // An example with one capability is about that one, even if MCP has taken it in since.
      const restated = evidence.amendsMcp && keysOf(node).length === 1;
      for (const carrier of capabilityCarriers(path, [outer.at(-1), node], shown, evidence))
        if (coreFieldsAt(carrier).length > 0) add(carrier, node, restated, () => true);
      return false;
    }
    const carrier =
      message && node === message.body ? messageCarrier(message.half, message.method) : carrierOfSketch(node);
    const isItem =
      carrier === "tool"
        ? node.members?.has("inputSchema")
        : !message || coreFieldsAt(messageCarrier(message.half, message.method)).length > 0;
    // A stray field of an example counts only if the prose names it, and the example is still MCP's own shape.
    const known = carrier && isItem ? coreFieldsAt(carrier) : [];
    if (
      carrier &&
      keysOf(node).some((key) => known.includes(key) && key !== "resultType") &&
      !node.members?.has("inputRequests")
    )
      add(carrier, node, false, (key) => evidence.isNamed(key));
    return true;
  });
  return found;
}

function mentionedFields(evidence: Evidence): Sighting[] {
  const { sentences, amendsMcp, identifier, shownKeys, declaredKeys } = evidence;
  // "The `pins` capability" may be short for an extension's key, or for a setting inside it.
  const hasKeyed =
    identifier ?? [...shownKeys, ...declaredKeys].some(({ container }) => container === "capability");
  return sentences.flatMap((sentence) =>
    sentence.spans
      .flatMap((span) => capabilitiesIn(span, sentence, evidence))
      .flatMap(({ path, owners, rooted }): Sighting[] => {
        if (!path[0] || holders.has(path[0]) || (hasKeyed && !rooted)) return [];
        const isNew = (carrier: Carrier) =>
          path.some((step, index) => !coreFieldsAt(carrier, path.slice(0, index)).includes(step));
        const { section, at } = sentence;
        return owners
          .filter(
            (carrier) =>
              coreFieldsAt(carrier).length > 0 && (isNew(carrier) || (amendsMcp && path.length > 1)),
          )
          .map((carrier) => ({ carrier, path, section, origin: "prose", at }));
      }),
  );
}

export function addedFields(evidence: Evidence): Slot[] {
  const sightings = [
    ...evidence.carriers.flatMap((carrier) => declaredFields(carrier, evidence)),
    ...evidence.shown.flatMap((shown) => shownFields(shown, evidence)),
    ...mentionedFields(evidence),
  ];
  // One of MCP's own groups, shown empty, must not hide the fields that the spec gives it.
  const groups = new Set(
    sightings.flatMap(({ carrier, path: [first = "", inner] }) =>
      inner && coreFieldsAt(carrier).includes(first) ? [slotId(carrier, [first])] : [],
    ),
  );
  const byId = groupBy(
    sightings.filter(({ carrier, path }) => !groups.has(slotId(carrier, path))),
    ({ carrier, path }) => slotId(carrier, path),
  );
  return [...byId].flatMap(([id, group]): Slot[] => {
    const [first] = group;
    if (!first) return [];
    const { carrier, path, section, origin, at } = first;
    if (path.some((_, length) => length > 0 && byId.has(slotId(carrier, path.slice(0, length))))) return [];
    const schema =
      first.schema ??
      inferSchema(
        group.flatMap(({ sample }) => sample ?? []),
        evidence.types,
      );
    return [{ id, key: path.at(-1) ?? "", carrier, path, schema, section, origin, at }];
  });
}
