import { existsSync } from "node:fs";
import { TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import { createTaskSessionFromClient, resultFromTaskOutcome } from "@modelcontextprotocol/ext-tasks/client";
import { McpServer } from "@modelcontextprotocol/server";
import { InMemoryTaskStore, TasksExtension } from "@modelcontextprotocol/server/ext/tasks";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { anyResult } from "../../templates/sdk/runtime/any-result.js";
import { upstreamPath } from "../support/upstream.js";
import { corpusServer, skill } from "./support/corpus-server.js";
import { generate } from "./support/generate.js";
import { link, newClient } from "./support/link.js";

const documents = ["tasks", "skills"].map((name) => upstreamPath(`../corpus/${name}.md`));
const who = { action: "accept", content: { name: "Ada" } };
const greeting = { content: [{ type: "text", text: "Hello, Ada" }] };

describe.skipIf(!documents.every(existsSync))("Tasks and Skills, with no supplement", () => {
  let sdk, extendClient, errors;
  beforeAll(async () => {
    sdk = await generate(...documents);
    ({ extendClient } = await sdk.load("client"));
    ({ errors } = await sdk.load("tasks"));
  });

  test("compile, have no App API, and pass their own tests", () => {
    const use = `import type { ExtendedClient } from "./client/index.js";
      export async function status({ tasks }: ExtendedClient): Promise<string> {
        const result = await tasks.callTool({ name: "greet" });
        return result.resultType === "task" ? (await tasks.get({ taskId: result.taskId })).status : result.content[0].type;
      }`;
    expect(sdk.compile(use)).toBe("");
    expect(existsSync(`${sdk.folder}/src/app`)).toBe(false);
    expect(sdk.run("vitest", "run", "--maxWorkers=1", "round-trips")).toMatchObject({
      status: 0,
      output: expect.not.stringContaining("skipped"),
    });
  });

  test.for([
    ["stdio", "modern"],
    ["stdio", "legacy"],
    ["http", "modern"],
    ["http-session", "legacy"],
  ])("run end to end over %s, %s", async ([via, era]) => {
    const client = newClient(era);
    const { tasks, skills } = extendClient(client);
    const onStatus = vi.fn();
    tasks.onTaskStatus(onStatus);
    const program = { args: ["test/client/support/corpus-server.ts", sdk.folder] };
    await link(client, via === "stdio" ? program : await corpusServer(sdk.folder), via);
    expect([tasks.serverCapability(), skills.serverCapability()]).toEqual([{}, { directoryRead: true }]);

    const { resultType, taskId } = await tasks.callTool({ name: "greet" });
    expect(resultType).toBe("task");
    expect(await tasks.get({ taskId })).toMatchObject({ status: "input_required" });
    await tasks.update({ taskId, inputResponses: { who } });
    expect(await tasks.get({ taskId })).toMatchObject({ status: "completed", result: greeting });
    expect(onStatus).toHaveBeenCalledExactlyOnceWith(
      expect.objectContaining({ taskId, status: "completed" }),
    );

    const other = { taskId: (await tasks.callTool({ name: "greet" })).taskId };
    await tasks.cancel(other);
    expect(await tasks.get(other)).toMatchObject({ status: "cancelled" });
    await expect(tasks.get({ taskId: "none" })).rejects.toBeInstanceOf(errors.InvalidParamsError);

    expect(await skills.list()).toMatchObject({ skills: [skill] });
    expect(await skills.get({ uri: skill.uri })).toMatchObject({ skill });
    expect((await skills.directoryRead({ uri: "skill://tea" })).resources).toHaveLength(1);
  });

  test("a client that does not advertise Tasks is told to", async () => {
    const client = newClient("modern");
    const { tasks } = extendClient(client, { advertise: false });
    await link(client, await corpusServer(sdk.folder), "http");
    const data = { requiredCapabilities: { extensions: { "io.modelcontextprotocol/tasks": {} } } };
    await expect(tasks.callTool({ name: "greet" })).rejects.toMatchObject({ code: -32021, data });
    await expect(tasks.get({ taskId: "t0" })).rejects.toMatchObject({ code: -32021, data });
  });

  test("the published ext-tasks client drives a task on our helpers", async () => {
    const clientCapabilities = {
      extensions: { "io.modelcontextprotocol/tasks": {} },
      elicitation: { form: {} },
    };
    const client = newClient("modern", { capabilities: clientCapabilities });
    client.acceptResultType("tools/call", "task");
    await link(client, await corpusServer(sdk.folder), "http");
    const session = createTaskSessionFromClient(client, {
      endpointId: "corpus",
      v2RequestFraming: {
        protocolVersion: "2026-07-28",
        clientInfo: { name: "t", version: "1" },
        clientCapabilities,
      },
      // The official client removes `resultType` from a complete result.
      rawDispatch: async ({ method, params }) => ({
        kind: "result",
        result: { resultType: "complete", ...(await client.request({ method, params }, anyResult)) },
      }),
      onInputRequest: () => who,
    });
    onTestFinished(() => session.close());
    const { outcome } = await (await session.callTool("greet", {})).settle();
    expect(resultFromTaskOutcome(outcome)).toMatchObject(greeting);
  });

  test("so does the official client's own Tasks extension", async () => {
    const official = new TasksClientExtension();
    await link(newClient("modern", { extensions: [official] }), await corpusServer(sdk.folder), "http");
    const { taskId } = (await official.callTool({ name: "greet" })).task;
    await official.update(taskId, { who });
    expect(await official.waitFor(taskId)).toMatchObject({ status: "completed", result: greeting });
  });

  test("our client follows a task of the official server's own extension", async () => {
    const store = new InMemoryTaskStore();
    onTestFinished(() => store.close());
    const client = newClient("modern");
    const { tasks } = extendClient(client);
    await link(client, () => {
      const official = new TasksExtension(store);
      const server = new McpServer({ name: "official", version: "1.0.0" }, { extensions: [official] });
      server.registerTool("greet", {}, (ctx) => official.create(ctx));
      return server;
    });
    const { taskId } = await tasks.callTool({ name: "greet" });
    await store.handle(taskId).complete(greeting);
    expect(await tasks.get({ taskId })).toMatchObject({ status: "completed", result: greeting });
  });
});
