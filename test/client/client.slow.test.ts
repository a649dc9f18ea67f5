import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { anyResult } from "../../templates/sdk/runtime/any-result.js";
import { eras, newServer, thrownBy } from "../server/support/connect.js";
import { generate } from "./support/generate.js";
import { link, newClient } from "./support/link.js";

let sdk, extendClient, jobs, errors;
beforeAll(async () => {
  sdk = await generate("test/client/support/jobs.md");
  ({ extendClient } = await sdk.load("client"));
  ({ jobs } = await sdk.load("server"));
  ({ errors } = await sdk.load("jobs"));
});

const id = "example.com/jobs";
const job = { jobId: "j1", state: "running" };
const byId = { jobId: "j1" };

async function connect(era, register, { via, before, options, capabilities } = {}) {
  const client = newClient(era, { capabilities });
  const reported = [];
  client.onerror = (error) => reported.push(error);
  const ext = extendClient(client, options);
  before?.(ext.jobs);
  const factory = () => {
    const server = newServer();
    register(server);
    return server;
  };
  await link(client, factory, via);
  return { client, ext, calls: ext.jobs, reported };
}

/** A server whose tool `t` answers with what `run` gives or throws. */
const running = (run) => (server) =>
  server.registerTool("t", {}, async (ctx) => {
    const value = await (async () => run(server, ctx))().catch(({ code }) => code);
    return { content: [], structuredContent: { value } };
  });
const outcomeOf = async (client) => (await client.callTool({ name: "t" })).structuredContent.value;

describe("the package", () => {
  test("has the spec's types, and no App API", () => {
    const use = `import type { McpServer } from "@modelcontextprotocol/server";
      import type { ExtendedClient } from "./client/index.js";
      import { errors } from "./jobs/index.js";
      import { jobs } from "./server/index.js";
      export async function use(ext: ExtendedClient, server: McpServer) {
        jobs.advertise(server, { region: "north" });
        jobs.handle.delete(server, () => ({}));
        server.registerTool("t", {}, (ctx) => jobs.respond.job(server, ctx, { jobId: "j", state: "running" }));
        ext.jobs.onJobStatus(({ state }) => state satisfies "running" | "done");
        await ext.jobs.list();
        const result = await ext.jobs.callTool({ name: "t" });
        (result.resultType === "job" ? result.jobId : result.content[0].type) satisfies string;
        new errors.QueueFullError("Full", { retryAfterMs: 1 }).data?.retryAfterMs satisfies number | undefined;
        // @ts-expect-error
        await ext.jobs.get();
        // @ts-expect-error
        ext.supports("jobs/nothing");
        // @ts-expect-error
        new errors.QueueFullError("Full", { retryAfterMs: "soon" });
      }`;
    expect(sdk.compile(use)).toBe("");
    const { exports, peerDependencies } = JSON.parse(readFileSync(`${sdk.folder}/package.json`, "utf8"));
    const names = [...Object.keys(exports), ...Object.keys(peerDependencies)];
    expect(names.filter((name) => /^(?:\.\/app|(?:\.\/)?react)$/.test(name))).toEqual([]);
    expect(existsSync(`${sdk.folder}/src/app`)).toBe(false);
  });

  test("has a round trip of each operation, which fails when the calls do", () => {
    const roundTrips = () => sdk.run("vitest", "run", "--maxWorkers=1", "--reporter=verbose", "round-trips");
    const { status, output } = roundTrips();
    expect(status, output).toBe(0);
    const { operations } = JSON.parse(readFileSync(`${sdk.folder}/models/jobs.json`, "utf8"));
    expect(operations.filter(({ method }) => !new RegExp(`✓.* ${method} from`).test(output))).toEqual([]);

    const file = `${sdk.folder}/src/runtime/mcp-messages.ts`;
    const intact = readFileSync(file, "utf8");
    writeFileSync(file, intact.replace("inputResponses !== undefined", "false"));
    expect(roundTrips().output).toMatch(/FAIL.* jobs\/answer from the client/);
    writeFileSync(file, intact);
  });
});

describe.for(eras)("on a %s connection", (era) => {
  test("a call gets its result, with the `resultType` that the spec requires", async () => {
    const { calls } = await connect(era, (server) =>
      jobs.handle.get(server, () => ({ ...job, resultType: "complete" })),
    );
    expect(await calls.get(byId)).toMatchObject({ ...job, resultType: "complete" });
  });

  test("a handler gets the params that the official server lifts out", async () => {
    const handler = vi.fn();
    const { calls, client } = await connect(era, (server) => jobs.handle.answer(server, handler));
    const params = { ...byId, inputResponses: { who: { action: "accept" } }, requestState: "s" };
    await calls.answer(params);
    expect(handler.mock.lastCall[0]).toEqual(params);
    for (const wrong of [byId, { ...byId, inputResponses: { who: 1 } }]) {
      const sent = client.request({ method: "jobs/answer", params: wrong }, anyResult);
      await expect(sent).rejects.toMatchObject({
        code: -32602,
        message: expect.stringContaining("inputResponses"),
      });
    }
  });

  test("a method behind a setting is advertised with its handler, and gated without it", async () => {
    const without = await connect(era, (server) => jobs.handle.answer(server, () => ({})));
    expect(["jobs/answer", "jobs/delete"].map(without.ext.supports)).toEqual([true, false]);
    await expect(without.calls.delete(byId)).rejects.toMatchObject({
      code: "unsupported",
      rule: "capability-required",
    });
    const { calls } = await connect(era, (server) => {
      jobs.advertise(server, { region: "north" });
      jobs.handle.delete(server, () => ({}));
    });
    expect(calls.serverCapability()).toEqual({ region: "north", deleting: true });
    await calls.delete(byId);
  });

  test("a method of one era is gated by the version", async () => {
    const { calls } = await connect(era, (server) => jobs.handle.list(server, () => ({ jobs: [job] })));
    const outcome = await calls.list().catch(({ code }) => ({ code }));
    expect(outcome).toMatchObject(era === "modern" ? { jobs: [job] } : { code: "unsupported" });
  });

  test("a result that breaks the spec is refused", async () => {
    const { calls } = await connect(era, (server) => {
      jobs.advertise(server, {});
      server.server.setRequestHandler("jobs/get", { params: anyResult }, () => ({ jobId: 1 }));
    });
    await expect(calls.get(byId)).rejects.toMatchObject({ code: "invalid-result" });
  });

  test("an error of the spec arrives as its class, and any other as it was", async () => {
    const thrown = [
      new errors.QueueFullError(undefined, { retryAfterMs: 5 }),
      Object.assign(new Error("Full"), { code: -32050, data: { retryAfterMs: "soon" } }),
      Object.assign(new Error("Other"), { code: -32051 }),
    ];
    const { calls } = await connect(era, (server) =>
      jobs.handle.get(server, () => Promise.reject(thrown.shift())),
    );
    const next = () => calls.get(byId).catch((error) => error);
    const [typed, malformed, other] = [await next(), await next(), await next()];
    expect([typed, malformed, other].map((error) => error instanceof errors.QueueFullError)).toEqual([
      true,
      true,
      false,
    ]);
    expect(typed).toMatchObject({
      name: "QueueFullError",
      message: "Queue full",
      code: -32050,
      data: { retryAfterMs: 5 },
    });
    expect([malformed.data, malformed.cause.data]).toEqual([undefined, { retryAfterMs: "soon" }]);
    expect(other.code).toBe(-32051);
  });

  test.for([
    ["by default", {}, {}],
    ["as the client's author set it", { capabilities: { extensions: { [id]: { level: 2 } } } }, { level: 2 }],
    ["with the value given", { before: (calls) => calls.advertise({ level: 3 }) }, { level: 3 }],
    ["not at all, on request", { options: { advertise: false } }, undefined],
  ])("the client's capability is advertised %s", async ([, setup, expected]) => {
    const { client } = await connect(era, running(jobs.clientCapability), setup);
    expect(await outcomeOf(client)).toEqual(expected);
  });

  test("a server refuses a client without the capability, where the spec says so", async () => {
    const handler = vi.fn();
    const { calls } = await connect(era, (server) => jobs.handle.get(server, handler), {
      options: { advertise: false },
    });
    const data = { requiredCapabilities: { extensions: { [id]: {} } } };
    await expect(calls.get(byId)).rejects.toMatchObject({ code: -32021, data });
    expect(handler).not.toHaveBeenCalled();
  });

  test("each listener gets each valid notification until it is removed", async () => {
    const { client, calls, reported } = await connect(
      era,
      running(async (server, ctx) => {
        await ctx.mcpReq.notify({ method: "notifications/jobs", params: { jobId: 1 } });
        await jobs.send.jobStatus(server, ctx, job);
      }),
    );
    const [kept, removed] = [vi.fn(), vi.fn()];
    calls.onJobStatus(() => Promise.reject(new Error("A listener failed")));
    calls.onJobStatus(kept);
    calls.onJobStatus(removed)();
    await outcomeOf(client);
    await vi.waitFor(() =>
      expect(reported).toMatchObject([{ code: "invalid-params" }, { message: "A listener failed" }]),
    );
    expect(kept).toHaveBeenCalledExactlyOnceWith(job);
    expect(removed).not.toHaveBeenCalled();
  });

  test("a tool may answer with the spec's own result, or with its usual one, which is still checked", async () => {
    const outputSchema = z.object({ n: z.number() });
    const { calls, client } = await connect(era, (server) => {
      server.registerTool("slow", { outputSchema }, (ctx) => jobs.respond.job(server, ctx, job));
      server.registerTool("quick", { outputSchema }, () => ({ content: [], structuredContent: { n: 1 } }));
    });
    const { tools } = await client.listTools();
    expect(await calls.callTool({ name: "slow" })).toMatchObject({ ...job, resultType: "job" });
    const usual = await calls.callTool({ name: "quick" });
    expect([usual.resultType, usual.structuredContent]).toEqual([undefined, { n: 1 }]);
    const toolDefinition = { ...tools[1], outputSchema: { type: "object", required: ["other"] } };
    await expect(calls.callTool({ name: "quick" }, { toolDefinition })).rejects.toThrow(/output schema/);
  });

  test("the spec's own result goes to no client that lacks the capability", async () => {
    const respond = running((server, ctx) => jobs.respond.job(server, ctx, job));
    const { client } = await connect(era, respond, { options: { advertise: false } });
    expect(await outcomeOf(client)).toBe(-32021);
  });
});

test("the capability for a server's request is advertised with its handler, and not before", async () => {
  const asking = running((server, ctx) => jobs.send.confirm(server, ctx, byId));
  expect(await outcomeOf((await connect("legacy", asking)).client)).toBe("unsupported");
  const { client } = await connect("legacy", asking, {
    before: (calls) => calls.onConfirm(() => ({ confirmed: true })),
  });
  expect(await outcomeOf(client)).toEqual({ confirmed: true });
});

test("over HTTP, a call that may start a job still mirrors its arguments in headers", async () => {
  const inputSchema = z.object({ region: z.string().meta({ "x-mcp-header": "Region" }) });
  const register = (server) =>
    server.registerTool("t", { inputSchema }, (_, ctx) =>
      jobs.respond.job(server, ctx, { ...job, jobId: ctx.http.req.headers.get("mcp-param-region") }),
    );
  const { calls } = await connect("modern", register, { via: "http" });
  expect(await calls.callTool({ name: "t", arguments: { region: "north" } })).toMatchObject({
    jobId: "north",
  });
});

test.for([
  ["modern", "unsupported"],
  ["legacy", "stateless-connection"],
])("over %s HTTP, a notification that could reach no one is refused", async ([era, code]) => {
  const { client } = await connect(
    era,
    running((server) => jobs.send.jobStatus(server, undefined, job)),
    { via: "http" },
  );
  expect(await outcomeOf(client)).toBe(code);
});

test("too early or too late, the error says so", async () => {
  const early = extendClient(newClient("modern"));
  expect(early.supports("jobs/get")).toBe(false);
  await expect(early.jobs.get(byId)).rejects.toMatchObject({ code: "not-connected" });
  const client = newClient("modern");
  await link(client, newServer.bind(null, undefined));
  expect(thrownBy(() => extendClient(client)).message).toContain("before client.connect()");
});

test("an error's data is checked where it is made", () => {
  expect(thrownBy(() => new errors.QueueFullError("Full", {}))).toMatchObject({ code: "invalid-value" });
});

test("a key that goes on any message has one name", () => {
  const { jobs: calls } = extendClient(newClient("modern"));
  expect(jobs.read.relatedJob(calls.withRelatedJob({ name: "t" }, byId))).toEqual(byId);
  expect(calls.readRelatedJob(jobs.attach.relatedJob({}, byId))).toEqual(byId);
});
