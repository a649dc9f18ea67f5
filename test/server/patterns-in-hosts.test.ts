import { createHost } from "@extgen/host";
import { expect, onTestFinished, test } from "vitest";
import { json, serverWith } from "./support/connect.js";

test("a simulated host checks an answer against a lookahead", async () => {
  const question = { message: "PIN?", fields: { pin: { type: "string", pattern: "^(?=.*\\d)\\w+$" } } };
  const server = serverWith((ext, mcp) =>
    mcp.registerTool("t", {}, async (ctx) => json(await ext.askForm(ctx, question))),
  );
  const host = createHost({ profile: "chatgpt-desktop", server });
  onTestFinished(() => host.close());
  const call = host.callTool("t");
  const form = await host.nextForm();
  expect(form.check({ pin: "ab" })).toMatchObject([{ path: ["pin"] }]);
  form.submit({ pin: "a1" });
  await call;
  expect(host.violations).toEqual([]);
});
