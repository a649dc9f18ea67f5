import type { Carrier } from "../../model/facts.js";
import { isJsonObject, type Json, type Path } from "../../schema/schema.js";
import { carrierByShape, carrierByWords, messageCarrier } from "./carriers.js";
import { type Shown, walkJson } from "./shown-messages.js";
import { type Container, containerOf, isVendorName, namesTool } from "./wire.js";

/** A vendor key that an example shows. */
export interface ShownKey {
  key: string;
  container: Container;
  /** The property that it stands under. */
  holder: string;
  /** Absent when the example is too small to tell. */
  carrier?: Carrier;
  value: Json;
  path: Path;
  shown: Shown;
}

function capabilityCarrier(path: Path, value: Json, { message }: Shown): Carrier | undefined {
  const owner = String(path.at(-3));
  if (owner === "hostCapabilities") return "host-capabilities";
  if (owner === "appCapabilities") return "app-capabilities";
  if (owner.endsWith("clientCapabilities")) return "client-capabilities";
  // Only a server has tools to name.
  if (isJsonObject(value) && Object.keys(value).some(namesTool)) return "server-capabilities";
  if (owner !== "capabilities" || !message) return undefined;
  return message.half === "params" ? "client-capabilities" : "server-capabilities";
}

function metaCarrier(path: Path, around: readonly Json[], { message }: Shown): Carrier | undefined {
  const [outer, carrier] = [around.at(-3), around.at(-2)];
  if (message && path.length === message.path.length + 2) return messageCarrier(message.half, message.method);
  if (path.at(-3) === "params" && isJsonObject(outer) && typeof outer.method === "string") {
    return messageCarrier("params", outer.method);
  }
  return isJsonObject(carrier) ? carrierByShape(carrier) : undefined;
}

function carrierAt(container: Container, path: Path, value: Json, around: readonly Json[], shown: Shown) {
  if (container === "meta") return metaCarrier(path, around, shown);
  if (container === "capability") return capabilityCarrier(path, value, shown);
  if (container === "context") return "host-context";
  if (container === "manifest") return "manifest";
  const schema = around.at(-1);
  return isJsonObject(schema) && Object.hasOwn(schema, "const") ? "form-option" : "form-field";
}

/** The property that the key at `path` stands under, even when the example starts inside it. */
function holderOf(path: Path, { message, caption }: Shown): string {
  if (path.length === 2 && message?.method === "ui/notifications/host-context-changed") return "hostContext";
  if (path.length > 1) return String(path.at(-2));
  return (
    /_meta|hostContext|experimental|extensions/.exec(caption)?.[0] ??
    (/capabilit/i.test(caption) ? "extensions" : "")
  );
}

export function keysShownIn(shown: Shown, isMethod: (name: string) => boolean): ShownKey[] {
  const keys: ShownKey[] = [];
  walkJson(shown.value, (value, path, around) => {
    const key = path.at(-1);
    if (typeof key !== "string") return true;
    const holder = holderOf(path, shown);
    const inCapabilities = /capabilities$/i.test(String(path.at(-3)));
    const found = containerOf(holder, key) ?? (path.length === 1 && isVendorName(key) ? "meta" : undefined);
    const container = found === "manifest" && inCapabilities ? "capability" : found;
    if (!container) return true;
    const carrier =
      carrierAt(container, path, value, around, shown) ?? carrierByWords(container, shown.caption, isMethod);
    keys.push({ key, container, holder, carrier, value, path, shown });
    return true;
  });
  return keys;
}
