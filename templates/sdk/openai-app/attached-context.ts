import type { Connection } from "../app-runtime/connection.js";
import type { Client } from "../openai/client.js";
import * as slots from "../openai/client/slots.js";
import type { ModelContextHostState, ModelContextParams } from "../openai/types/index.js";
import { guarded, type Live, live } from "../runtime/live.js";
import { rawSlot } from "../runtime/slot-access.js";

type Listener = (remaining: ModelContextHostState) => unknown;

export interface AttachedContext {
  /** The context that the host last reported, or `null` once it was removed. A view that starts with none has no value. */
  readonly modelContext: Live<ModelContextHostState>;
  /** Tells of context that the user removes, whole or in part, with what is left. Returns the function that stops it. */
  readonly onContextRemoved: (listener: Listener) => () => void;
}

const sizeOf = (context: ModelContextParams | ModelContextHostState) =>
  (context?.content?.length ?? 0) + (context?.structuredContent ? 1 : 0);

/** `track` must be given each of the app's own updates, since the host reports those as it does a removal. */
export function attachedContext(client: Client, { report, channel }: Connection) {
  const listeners = new Set<Listener>();
  let reports = 0;
  let size = 0;
  let updating = 0;

  const modelContext = live<ModelContextHostState>(report, (set) =>
    client.modelContext.subscribe((context) => {
      // A fresh view is told `null` too, though nothing was removed.
      if (reports++ === 0 && !context && rawSlot(slots.modelContext, channel.inbox.firstContext) === null)
        return;
      const removed = updating === 0 && sizeOf(context) < size;
      size = sizeOf(context);
      set(context);
      if (removed) for (const listener of Array.from(listeners)) guarded(listener, context, report);
    }),
  );

  const attached: AttachedContext = {
    modelContext,
    onContextRemoved(listener) {
      const own: Listener = (remaining) => listener(remaining);
      listeners.add(own);
      return () => void listeners.delete(own);
    },
  };

  async function track<Result>(params: ModelContextParams, send: () => Promise<Result>): Promise<Result> {
    updating++;
    try {
      const result = await send();
      size = sizeOf(params);
      return result;
    } finally {
      updating--;
    }
  }

  return { attached, track };
}
