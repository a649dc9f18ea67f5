import { AsyncLocalStorage } from "node:async_hooks";
import { setTimeout } from "node:timers/promises";
import type { ServerContext } from "@modelcontextprotocol/server";
import { KeyedQueue } from "../runtime/keyed-queue.js";
import { findCall } from "./call.js";
import { ServerError } from "./errors.js";

/** By caller, and not kept per server, since HTTP makes a server for each request. */
const updates = new KeyedQueue();

/** A cancelled request's save is most often about to finish, and the next must not overtake it. */
const graceMs = 1000;

const updater = new AsyncLocalStorage<{ running: boolean }>();

/** Runs the function of `settings.update`, so that an update inside it is noticed. */
export async function runUpdater<Values, Changes>(change: (current: Values) => Changes, current: Values) {
  const scope = { running: true };
  try {
    return await updater.run(scope, change, current);
  } finally {
    scope.running = false;
  }
}

const overdue = () => new ServerError("update-failed", "The request ended before its settings were saved.");

/** Resolves a little after the request is cancelled or its run is suspended. `signal` ends the wait. */
async function requestEnded(ctx: ServerContext, signal: AbortSignal): Promise<void> {
  const request = ctx.mcpReq.signal;
  await new Promise((resolve) => {
    if (request.aborted) resolve(undefined);
    request.addEventListener("abort", resolve, { signal });
    void findCall(ctx)?.whenSuspended?.then(resolve);
  });
  await setTimeout(graceMs, undefined, { signal });
}

/**
 * Runs one update of a caller at a time. Its turn ends with its request, so that one that hangs holds
 * up no other. `assertInTurn` throws from then on.
 */
export function updateInTurn<T>(
  caller: string,
  ctx: ServerContext,
  update: (assertInTurn: () => void) => Promise<T>,
): Promise<T> {
  if (updater.getStore()?.running) {
    const message =
      "An update inside the function of another would wait for itself. Return all changes from one.";
    throw new ServerError("update-failed", message);
  }
  return new Promise((resolve, reject) => {
    void updates.run(caller, async () => {
      const turn = new AbortController();
      const assertInTurn = () => {
        if (turn.signal.aborted) throw overdue();
      };
      const done = update(assertInTurn).then(resolve, reject);
      const late = await Promise.race([
        done.then(() => false),
        requestEnded(ctx, turn.signal).then(() => true),
      ]);
      turn.abort();
      // A run that is suspended at a form must see no error.
      if (late && !findCall(ctx)?.suspended) reject(overdue());
    });
  });
}
