import { HostError, isRecord } from "@extgen/sdk/internal";
import * as z from "zod/mini";
import { ChatGPTHost } from "../../chatgpt/chatgpt-host.js";
import { OpenWorkHost } from "../../openwork/openwork-host.js";
import type { Workbench } from "../session/workbench.js";

/** Something that the user does on the page. */
export interface Action<Input, Output> {
  readonly input: z.ZodMiniType<Input>;
  run(workbench: Workbench, input: Input): Output | Promise<Output>;
}

export const action = <Shape extends z.core.$ZodShape, Output>(
  shape: Shape,
  run: (workbench: Workbench, input: z.output<z.ZodMiniObject<Shape>>) => Output | Promise<Output>,
): Action<z.output<z.ZodMiniObject<Shape>>, Output> => ({ input: z.object(shape), run });

export const text = z.string();

/** An object as it is: `z.record` would drop a key named `__proto__`. */
export const fields = <Value>() => z.custom<Record<string, Value>>(isRecord, "Expected a JSON object");

const otherHost = () => new HostError("unsupported", "This host can't do that.");

export function chatgptOf({ run: { host } }: Workbench): ChatGPTHost {
  if (host instanceof ChatGPTHost) return host;
  throw otherHost();
}

export function openworkOf({ run: { host } }: Workbench): OpenWorkHost {
  if (host instanceof OpenWorkHost) return host;
  throw otherHost();
}

export function withId<Item extends { id: string }>(items: readonly Item[], id: string): Item {
  const item = items.find((candidate) => candidate.id === id);
  if (item) return item;
  throw new HostError("not-found", `${JSON.stringify(id)} has closed.`);
}
