import { isRecord, type Params } from "@extgen/sdk/internal";
import { pause } from "../../core/waiting.js";
import type { StandardView } from "../standard-view.js";

const [maxSteps, stepMs] = [20, 150];

const entriesOf = (value: unknown): [string, unknown][] =>
  Array.isArray(value) || isRecord(value) ? Object.entries(value) : [];

/** In steps of writing: one for each value, and one for each character of a string. */
const lengthOf = (value: unknown): number =>
  typeof value === "string"
    ? value.length + 1
    : entriesOf(value).reduce((sum, [, item]) => sum + lengthOf(item), 1);

/** What a host makes of unfinished JSON: the values so far, with the last string cut short. */
function startOf(value: unknown, length: number): unknown {
  if (typeof value === "string") return value.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, "");
  if (!Array.isArray(value) && !isRecord(value)) return value;
  const written: [string, unknown][] = [];
  let left = length - 1;
  for (const [key, item] of entriesOf(value)) {
    if (left <= 0) break;
    written.push([key, startOf(item, left)]);
    left -= lengthOf(item);
  }
  return Array.isArray(value) ? written.map(([, item]) => item) : Object.fromEntries(written);
}

/** Sends the App ever more of `args`, from when it is ready until the call is cancelled or they are written. */
export async function streamInput(view: StandardView, args: Params): Promise<void> {
  // An App that never connects doesn't hold up its tool.
  await view.ready().catch(() => {});
  const length = lengthOf(args);
  const steps = Math.min(maxSteps, length);
  for (let step = 0; step < steps && view.status === "streaming"; step++) {
    await view.streamInput(startOf(args, 1 + Math.floor((length * step) / steps)) as Params);
    await pause(stepMs);
  }
}
