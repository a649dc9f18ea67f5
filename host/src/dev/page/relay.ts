import {
  type FromFrame,
  framePath,
  type SealedSignal,
  type ShownFrame,
  type ToFrame,
} from "../protocol/frame.js";

export interface Tenant {
  readonly key: string;
  /** Puts a new frame in the place of this one. */
  replace(): void;
  /** The user has pressed Escape in the App, which had no use for it. */
  onEscape?(): void;
}

const tenants = new WeakMap<MessageEventSource, Tenant & { seal?: string }>();
const windows = new Map<string, Window>();

/** Under the name that the page was opened by, so that both are on one site. */
export const frameUrl = ({ port, key }: ShownFrame): string =>
  `http://${location.hostname}:${port}${framePath}${key}`;

/** Connects a new frame to its view. Returns the function that undoes it. */
export function adoptFrame(frame: Window, tenant: Tenant): () => void {
  tenants.set(frame, { ...tenant });
  windows.set(tenant.key, frame);
  return () => {
    tenants.delete(frame);
    if (windows.get(tenant.key) === frame) windows.delete(tenant.key);
  };
}

export function postToFrame(outgoing: ToFrame): void {
  const message = outgoing.type === "to-frame" ? outgoing.message : { order: outgoing.order };
  // A frame may have no origin to name. The page's policy keeps any other site out of it.
  windows.get(outgoing.frame)?.postMessage(message, "*");
}

/** Passes on what the adopted frames post. */
export function relayFrames(send: (message: FromFrame) => void): void {
  addEventListener("message", ({ source, data }: MessageEvent<Partial<SealedSignal> | null | undefined>) => {
    const tenant = source && tenants.get(source);
    if (!tenant) return;
    const frame = tenant.key;
    if (typeof data?.seal === "string") {
      tenant.seal ??= data.seal;
      const isSealed = data.seal === tenant.seal;
      if (isSealed && data.signal?.type === "escape") return tenant.onEscape?.();
      if (isSealed) return send({ type: "from-frame-script", frame, signal: data.signal });
      // A reloaded document can't be told from an App that poses as one, so both get a new frame.
      if (data.signal?.type === "hello") return tenant.replace();
    }
    try {
      send({ type: "from-frame", frame, message: data ?? null });
    } catch {
      send({ type: "from-frame", frame, message: "A message that is not JSON." });
    }
  });
}
