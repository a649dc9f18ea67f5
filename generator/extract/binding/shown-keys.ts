import type { Carrier } from "../../model/facts.js";
import type { Path } from "../../schema/schema.js";
import {
  capabilitiesLabelled,
  capabilitiesNamed,
  carrierOfSketch,
  carriersByWords,
  messageCarrier,
  type Vocabulary,
} from "./carriers.js";
import { keysOf, type Sketch, textAt, walkSketch } from "./loose-json.js";
import { phrases } from "./phrases.js";
import { coreFieldsAt, isCoreMethod } from "./protocol.js";
import { lastSentence } from "./sentences.js";
import type { Shown } from "./shown-messages.js";
import { type Container, containerOf, isPrefixed, namesTool } from "./wire.js";

/** A key that an example shows. */
export interface ShownKey {
  key: string;
  container: Container;
  /** The property that it stands under. */
  holder: string;
  /** Absent when the example is too small to tell. */
  carrier?: Carrier;
  sketch: Sketch;
  path: Path;
  shown: Shown;
}

const [client, server] = ["client-capabilities", "server-capabilities"] as const;

/** Whose capabilities the object at `path` is: by its key, its message, its neighbours, and last by its labels. */
export function capabilityCarriers(
  path: Path,
  [holder, capabilities]: readonly (Sketch | undefined)[],
  { message, label, caption, heading }: Shown,
  vocabulary: Vocabulary,
): Carrier[] {
  const named = capabilitiesNamed(String(path.at(-1)));
  if (named) return [named];
  if (path[0] === "result" || message?.half === "result" || holder?.members?.has("serverInfo"))
    return [server];
  if (path[0] === "params" || message || holder?.members?.has("clientInfo")) return [client];
  for (const text of [label, lastSentence(caption), caption, heading]) {
    const said = capabilitiesLabelled(text, vocabulary);
    if (said.length > 0) return said;
  }
  const owners = [client, server].filter((carrier) =>
    keysOf(capabilities).some(
      (key) =>
        coreFieldsAt(carrier).includes(key) &&
        !coreFieldsAt(carrier === client ? server : client).includes(key),
    ),
  );
  return owners.length === 1 ? owners : [];
}

function metaCarrier(path: Path, around: readonly Sketch[], { message }: Shown): Carrier | undefined {
  if (message && path.length === message.path.length + 2) return messageCarrier(message.half, message.method);
  const method = path.at(-3) === "params" && textAt(around.at(-3), "method");
  if (method) return messageCarrier("params", method);
  // In the spec's own messages, a thing with a name is as likely its own as a tool.
  const isOwn =
    message &&
    !isCoreMethod(message.method) &&
    keysOf(around.at(-2)).every((key) => !/^(?:inputSchema|uri|type)$/.test(key));
  return isOwn ? undefined : carrierOfSketch(around.at(-2));
}

function carriersAt(
  key: Omit<ShownKey, "carrier">,
  around: readonly Sketch[],
  vocabulary: Vocabulary,
): Carrier[] {
  const { container, path, sketch, shown } = key;
  if (container === "keyword") return [around.at(-1)?.members?.has("const") ? "form-option" : "form-field"];
  if (container === "capability") {
    const owners = capabilityCarriers(path.slice(0, -2), [around.at(-3), around.at(-2)], shown, vocabulary);
    // Only a server has tools to name.
    return keysOf(sketch).some(namesTool) && !capabilitiesNamed(String(path.at(-3))) ? [server] : owners;
  }
  const placed = container === "meta" && metaCarrier(path, around, shown);
  if (placed) return [placed];
  // The caption of a whole message says nothing of what is deep inside it.
  if (container === "meta" && shown.message?.path.length) return [];
  const half =
    container === "meta" && path.length === 3 && { params: "request", result: "result" }[String(path[0])];
  const texts = [shown.label, shown.caption, half || ""];
  const nearby = phrases.tool.test(shown.heading) ? shown.heading : "";
  return (
    texts
      .map((text) => carriersByWords(container, text, vocabulary, nearby))
      .find((found) => found.length > 0) ?? []
  );
}

/** The property that the key at `path` stands under, even when the example starts inside it. */
function holderOf(path: Path, { message, caption }: Shown): string {
  if (path.length === 2 && message?.method === "ui/notifications/host-context-changed") return "hostContext";
  if (path.length > 1) return String(path.at(-2));
  if (!isPrefixed(String(path[0]))) return "";
  return (
    /_meta|hostContext|experimental|extensions/.exec(caption)?.[0] ??
    (/capabilit/i.test(caption) ? "extensions" : "_meta")
  );
}

export function keysShownIn(shown: Shown, vocabulary: Vocabulary): ShownKey[] {
  const keys: ShownKey[] = [];
  walkSketch(shown.sketch, (sketch, path, around) => {
    const key = path.at(-1);
    if (typeof key !== "string") return true;
    // An error names what is missing, and a tool's arguments are the user's own.
    if ((path.length === 1 && key === "error") || key === "arguments") return false;
    const holder = holderOf(path, shown);
    const inCapabilities = /capabilities$/i.test(String(path.at(-3)));
    const container = inCapabilities && holder === "extensions" ? "capability" : containerOf(holder, key);
    if (!container || isCoreMethod(key)) return true;
    const found = { key, container, holder, sketch, path, shown };
    const carriers = carriersAt(found, around, vocabulary);
    keys.push(...(carriers.length > 0 ? carriers.map((carrier) => ({ ...found, carrier })) : [found]));
    return true;
  });
  return keys;
}
