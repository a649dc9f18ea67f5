import type { SealedSignal } from "../protocol/frame.js";
import { frameWindows, send } from "./socket.js";
import { notice } from "./store.js";

interface Tenant {
  readonly address: string;
  readonly replace: () => void;
  seal?: string;
}

const tenants = new WeakMap<MessageEventSource, Tenant>();

/** Connects a new frame to its view. Returns the function that undoes it. */
export function adoptFrame(frame: Window, address: string, replace: () => void): () => void {
  tenants.set(frame, { address, replace });
  frameWindows.set(address, frame);
  return () => {
    tenants.delete(frame);
    if (frameWindows.get(address) === frame) frameWindows.delete(address);
  };
}

function relay(tenant: Tenant, data: Partial<SealedSignal> | null | undefined): void {
  const frame = tenant.address;
  if (typeof data?.seal === "string") {
    tenant.seal ??= data.seal;
    if (data.seal === tenant.seal) return send({ type: "from-frame-script", frame, signal: data.signal });
    // A reloaded document can't be told from an App that poses as one, so both get a new frame.
    if (data.signal?.type === "hello") return tenant.replace();
  }
  try {
    send({ type: "from-frame", frame, message: data ?? null });
  } catch {
    send({ type: "from-frame", frame, message: "A message that is not JSON." });
  }
}

export function relayFrames(): void {
  addEventListener("message", ({ source, data }) => {
    const tenant = source && tenants.get(source);
    if (tenant) relay(tenant, data);
  });
  addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
    if (effectiveDirective !== "frame-src") return;
    const text = "An App tried to leave its own document. It can open a link with ui/open-link.";
    notice.value = { text, failed: true };
  });
}
