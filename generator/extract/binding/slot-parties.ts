import type { Carrier, Party } from "../../model/facts.js";
import type { KeyPlace } from "./key-places.js";
import { phrases } from "./phrases.js";
import type { Direction } from "./protocol.js";

const usualFlow: Partial<Record<Carrier, Direction>> = {
  tool: ["server", "host"],
  resource: ["server", "host"],
  "resource-contents": ["server", "host"],
  "content-block": ["app", "host"],
  "host-capabilities": ["host", "app"],
  "host-context": ["host", "app"],
  "app-capabilities": ["app", "host"],
  "server-capabilities": ["server", "host"],
  "client-capabilities": ["host", "server"],
  "form-field": ["server", "host"],
  "form-option": ["server", "host"],
  "any-request": ["host", "server"],
  "any-result": ["server", "host"],
  "any-notification": ["server", "host"],
  "type:Prompt": ["server", "host"],
  "type:ResourceTemplate": ["server", "host"],
  manifest: ["plugin", "host"],
};

/** Carriers that pass through the host, so that any party may be at either end. */
const relayed: readonly Carrier[] = [
  "resource-contents",
  "content-block",
  "params:tools/call",
  "result:tools/call",
];

/** From who writes a carrier to who reads it. `directions` are those of the methods. */
export function flowOf(
  carrier: Carrier,
  directions: ReadonlyMap<string, Direction>,
  hasApps: boolean,
): Direction | undefined {
  if (carrier === "content-block" && !hasApps) return ["server", "host"];
  const [, half, method = ""] = /^(params|result):(.*)$/s.exec(carrier) ?? [];
  const flow = half ? directions.get(method) : usualFlow[carrier];
  return flow && half === "result" ? [flow[1], flow[0]] : flow;
}

/** Who writes and who reads a key: as its carrier flows, unless the prose names another reader. */
export function partiesOf(
  { carrier, mentions }: Pick<KeyPlace, "carrier" | "mentions">,
  directions: ReadonlyMap<string, Direction>,
  hasApps: boolean,
): { producer?: Party; consumer?: Party } {
  const [producer, consumer] = flowOf(carrier, directions, hasApps) ?? [];
  if (!producer || !consumer) return {};
  if (!hasApps || !relayed.includes(carrier)) return { producer, consumer };

  const reader = mentions.find(({ sentence }) => sentence.actor && phrases.reads.test(sentence.words))
    ?.sentence.actor;
  return reader && reader !== "host" ? { producer: "host", consumer: reader } : { producer, consumer };
}
