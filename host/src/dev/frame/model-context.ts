import type { PageTool } from "../sandbox/hooks.js";
import type { Order, Signal } from "../protocol/frame.js";

interface Registration {
  readonly tool: PageTool;
  settle(error?: Error): void;
}

const asJson = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));

/** WebMCP's `document.modelContext`. The host keeps the registry and its rules; only `execute` stays here. */
export function offerModelContext(tell: (signal: Signal) => void, page: Window): void {
  const registrations = new Map<number, Registration>();
  let lastId = 0;

  function withdraw(id: number): void {
    registrations.get(id)?.settle();
    if (registrations.delete(id)) tell({ type: "withdraw-tool", id });
  }

  async function registerTool(tool: PageTool, { signal }: { signal?: AbortSignal } = {}): Promise<void> {
    if (signal?.aborted) return;
    const id = ++lastId;
    const described = asJson({ ...tool, execute: typeof tool.execute === "function" });
    tell({ type: "register-tool", id, tool: described });
    signal?.addEventListener("abort", () => withdraw(id));
    await new Promise<void>((resolve, reject) => {
      registrations.set(id, { tool, settle: (error) => (error ? reject(error) : resolve()) });
    });
  }

  function unregisterTool(name: string): void {
    for (const [id, { tool }] of registrations) if (tool.name === name) withdraw(id);
  }

  async function obey(order: Order): Promise<void> {
    const registration = registrations.get(order.id);
    if (order.type === "tool-registered") {
      if (order.error) registrations.delete(order.id);
      return registration?.settle(order.error && new DOMException(order.error.message, order.error.name));
    }
    try {
      if (!registration) throw new Error("The tool has been withdrawn.");
      const { signal } = new AbortController();
      const result = await registration.tool.execute(Object(order.input), { signal });
      tell({ type: "tool-answer", call: order.call, result: asJson(result) });
    } catch (error) {
      tell({ type: "tool-answer", call: order.call, error: String(error) });
    }
  }

  addEventListener("message", (event: MessageEvent<{ order?: Order } | null>) => {
    if (event.source !== page || !event.data?.order) return;
    event.stopImmediatePropagation();
    void obey(event.data.order);
  });
  const clearContext = () => registrations.forEach((_, id) => withdraw(id));
  Object.defineProperty(document, "modelContext", { value: { registerTool, unregisterTool, clearContext } });
}
