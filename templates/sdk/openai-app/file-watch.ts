import * as slots from "../openai/client/slots.js";
import type { Connection } from "../app-runtime/connection.js";
import { guarded } from "../runtime/live.js";
import { KeyedQueue } from "../runtime/keyed-queue.js";
import type { FileContents } from "./file-contents.js";

export type Watch = (listener: (contents: FileContents) => void) => Promise<() => Promise<void>>;

/** Watchers share one subscription, and one read for each burst of changes. */
export function fileWatcher(connection: Connection, uri: string, read: () => Promise<FileContents>): Watch {
  const { report } = connection;
  const watchers = new Set<(contents: FileContents) => void>();
  const queue = new KeyedQueue();
  let stopListening: (() => void) | undefined;
  let stale = false;

  async function refresh() {
    stale = false;
    if (watchers.size === 0) return;
    const contents = await read();
    for (const watcher of watchers) watcher(contents);
  }

  async function changed(params: { uri?: unknown }) {
    if (params.uri !== uri || stale) return;
    stale = true;
    await queue.run(uri, refresh);
  }

  async function subscribe() {
    if (stopListening) return;
    connection.require("resources/subscribe", slots.resourceCapability.path);
    await connection.request("resources/subscribe", { uri });
    stopListening = connection.listen("notifications/resources/updated", changed);
  }

  async function unsubscribe() {
    if (watchers.size > 0 || !stopListening) return;
    stopListening();
    stopListening = undefined;
    await connection.request("resources/unsubscribe", { uri }).catch(report);
  }

  return async (listener) => {
    let seen: string | undefined;
    function watcher(contents: FileContents) {
      const version = contents.etag && `${contents.writable} ${contents.etag}`;
      if (!version || version !== seen) guarded(listener, contents, report);
      seen = version;
    }
    function stop() {
      watchers.delete(watcher);
      return queue.run(uri, unsubscribe);
    }
    // Reading after subscribing leaves no moment in which a change is missed.
    await queue
      .run(uri, async () => {
        await subscribe();
        const contents = await read();
        watchers.add(watcher);
        watcher(contents);
      })
      .catch(async (error: unknown) => {
        await stop();
        throw error;
      });
    return stop;
  };
}
