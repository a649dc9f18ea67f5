import { join } from "node:path";
import { loadSpecs } from "@extgen/host";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { listen } from "../support/listen.js";
import { hasUpstream } from "../support/upstream.js";
import { generatePackage, importOver, root, scratchFolder } from "./support/generated-host.js";
import { failure, startHost } from "./support/harness.js";
import { tallyServer } from "./support/server.js";

const time = "2026-01-01T00:00:00Z";
const task = { taskId: "t1", status: "working", createdAt: time, lastUpdatedAt: time, ttlMs: null };
const result = { content: [{ type: "text", text: "done" }] };

describe.skipIf(!hasUpstream)("Tasks, loaded into the standard host", () => {
  const folder = scratchFolder();
  let specs;
  let server;
  beforeAll(async () => {
    const out = join(folder.path, "out");
    await generatePackage(out, join(root, "../shared/corpus/tasks.md"), "--name", "tasks");
    specs = await loadSpecs([out]);
    const { tasks } = await importOver(folder.path, "@extgen/sdk/server");
    const setup = ({ mcp, tool }) => {
      tasks.handle.get(mcp, () => ({ ...task, status: "completed", result }));
      tool("slow", {}, (_args, ctx) => tasks.respond.task(mcp, ctx, task));
    };
    server = tallyServer({ setup }).server;
  });
  afterAll(folder.remove);

  test.each(["in process", "over HTTP"])(
    "a call %s ends in a task, which the host then asks for",
    async (how) => {
      const source =
        how === "in process" ? server : { url: (await listen(toNodeHandler(createMcpHandler(server)))).url };
      const host = startHost("standard", source, { specs });
      expect(host.clientCapabilities.extensions).toHaveProperty(["io.modelcontextprotocol/tasks"]);
      expect(await host.callTool("slow")).toMatchObject({ resultType: "task", taskId: "t1" });
      expect(await host.send.get({ taskId: "t1" })).toMatchObject({ status: "completed", result });
      expect((await failure(host.send.get({}))).code).toBe("invalid-params");
      expect([(await host.callTool("peek")).structuredContent, host.violations]).toEqual([{ count: 0 }, []]);
    },
  );
});
