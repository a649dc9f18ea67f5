import { connectApp, type ToolInput, type ToolOutput } from "@extgen/sdk/app";
import { useCallTool, useToolInput, useToolOutput } from "@extgen/sdk/react";
import { expectTypeOf } from "vitest";
import { z } from "zod";

const ext = await connectApp<ToolInput<"show_pantry">, ToolOutput<"show_pantry">>({
  name: "a",
  version: "1",
});
expectTypeOf(await ext.toolOutput.ready()).toEqualTypeOf<{ items: string[] }>();

const counted = await ext.callTool("count", { item: "rice" }, { timeout: 1 });
if (!counted.isError) expectTypeOf(counted.structuredContent).toEqualTypeOf<{ left: number }>();
expectTypeOf((await ext.callTool("reset")).structuredContent).toBeUnknown();
const output = z.object({ n: z.number() });
expectTypeOf((await ext.callTool("reset", {}, { output })).structuredContent).toEqualTypeOf<{ n: number }>();
declare const fromGateway: string;
await ext.callTool(fromGateway, { anything: 1 });

// @ts-expect-error no such tool
await ext.callTool("no-such-tool", { anything: 1 });
// @ts-expect-error nor with a schema
await ext.callTool("no-such-tool", {}, { output });
// @ts-expect-error only the model may call it
await ext.callTool("show_pantry", { shelf: 1 });
// @ts-expect-error an argument of the wrong type
await ext.callTool("count", { item: 1 });
// @ts-expect-error nor with a schema
await ext.callTool("count", { item: 1 }, { output });
// @ts-expect-error a misspelt argument
await ext.callTool("reset", { herd: true });
// @ts-expect-error a required argument
await ext.callTool("count");
// @ts-expect-error no such field in the result
expectTypeOf(counted.structuredContent?.right);
// @ts-expect-error the tool may have failed
expectTypeOf(counted.structuredContent.left);

expectTypeOf(useToolInput<"show_pantry">()).toEqualTypeOf<{ shelf: number } | undefined>();
expectTypeOf(useToolOutput<"show_pantry">()).toEqualTypeOf<{ items: string[] } | undefined>();
expectTypeOf(useToolOutput()).toEqualTypeOf<Record<string, unknown> | undefined>();
const count = useCallTool("count");
expectTypeOf(count.data).toEqualTypeOf<{ left: number } | undefined>();
const outcome = await count.call({ item: "rice" });
if (!outcome.error) expectTypeOf(outcome.data.left).toBeNumber();

// @ts-expect-error no such tool
useToolOutput<"no-such-tool">();
// @ts-expect-error no such tool
useCallTool("no-such-tool");
// @ts-expect-error an argument of the wrong type
await count.call({ item: 1 });
// @ts-expect-error no such field in the result
expectTypeOf(count.data?.right);
