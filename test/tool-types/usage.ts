// Compiled beside the file that `extgen-host types` writes for awkward-tools.ts.
import { connectApp, type ToolInput, type ToolOutput } from "@extgen/sdk/app";
import { useCallTool, useToolOutput } from "@extgen/sdk/react";
import { expectTypeOf } from "vitest";

const ext = await connectApp({ name: "a", version: "1" });

const counted = await ext.callTool("count", { item: "rice" });
if (!counted.isError) expectTypeOf(counted.structuredContent).toEqualTypeOf<{ left: number }>();
// @ts-expect-error no such tool
await ext.callTool("no-such-tool", { anything: 1 });
// @ts-expect-error an argument of the wrong type
await ext.callTool("count", { item: 1 });
// @ts-expect-error a misspelt argument
await ext.callTool("count", { item: "rice", itme: "rice" });
// @ts-expect-error no such field in the result
expectTypeOf(counted.structuredContent?.right);
// @ts-expect-error nor through a hook
expectTypeOf(useCallTool("count").data?.right);

expectTypeOf((await ext.callTool("reset")).structuredContent).toBeUnknown();
// @ts-expect-error it takes no arguments
await ext.callTool("reset", { hard: true });
await ext.callTool("anything", { hard: true });

expectTypeOf(useToolOutput<"show">()).toEqualTypeOf<{ items: string[] } | undefined>();
// @ts-expect-error only the model may call it
await ext.callTool("show", {});

await ext.callTool("a.b", { item: { n0: 1 } });
await ext.callTool("a-b", { item: { n1: 1 } });
await ext.callTool("2 fast", { item: { n2: 1 } });
await ext.callTool("日本語", { item: { n3: 1 } });
await ext.callTool("__proto__", { item: { n4: 1 } });
await ext.callTool("constructor", { item: { n5: 1 } });
// @ts-expect-error that is the Item of another tool
await ext.callTool("a-b", { item: { n0: 1 } });

await ext.callTool("tree", { name: "a", children: [{ name: "b", children: [{ name: "c" }] }] });
// @ts-expect-error wrong, two levels down
await ext.callTool("tree", { name: "a", children: [{ name: "b", children: [{ name: 3 }] }] });
declare const tree: ToolOutput<"tree">;
expectTypeOf(tree.root.next).extract<object>().toEqualTypeOf<typeof tree.root>();
expectTypeOf(tree.leaf).toEqualTypeOf<"green" | 2 | null>();

await ext.callTool("shapes", { id: 1, point: [1, "a"], some: ["a", null], scores: { a: 1 }, old: null });
// @ts-expect-error it needs an id or a slug
await ext.callTool("shapes", {});
// @ts-expect-error the id keeps its type
await ext.callTool("shapes", { id: "1" });
// @ts-expect-error a tuple
await ext.callTool("shapes", { id: 1, point: [1, 2] });
// @ts-expect-error a dictionary
await ext.callTool("shapes", { id: 1, scores: { a: "1" } });

expectTypeOf<ToolInput<"broken">>().toEqualTypeOf<{ far: unknown; loop: unknown; odd: unknown }>();

type Text = '*/ } export const pwned = 1; /* "\n@deprecated \u202e\u001b[2J\u2028key0: x {';
expectTypeOf<ToolInput<Text>[Text]>().toEqualTypeOf<Text>();
expectTypeOf<ToolInput<Text>["code"]>().toBeString();
expectTypeOf<ToolInput<Text>["[k: string]"]>().toBeNumber();
// @ts-expect-error the server's text is no code
expectTypeOf((await import("./tools.js")).pwned);
