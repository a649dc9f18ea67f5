import { createHost, fakeClock, memoryFiles } from "@extgen/host";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { connectApp, failure, openTally, startHost } from "./support/harness.js";
import { tallyServer } from "./support/server.js";

const families = ["chatgpt-web", "openwork-chat"];
const circular = {};
circular.self = circular;

describe("options", () => {
  test.each([
    [{ profile: "constructor" }, "openwork-chat"],
    [{ timout: 5 }, 'Unknown option "timout"'],
    [{ disable: ["openLink"] }, "openLinks"],
    [{ disable: "openLinks" }, "`disable` must be a list"],
    [{ handlers: { nope() {} } }, "Unknown handler"],
    [{ protocol: "new" }, "modern"],
    [{ timeout: 0 }, "timeout"],
    [{ logSize: -1 }, "logSize"],
    [{ clock: fakeClock }, "`clock` must"],
    [{ hostContext: { theme: "Dark" } }, "Invalid host context: theme"],
    [{ server: {} }, "`server` must be"],
    [{ server: undefined }, "`server` must be"],
    [{ server: { command: "node", args: "server.js" } }, "`server.args` must be a list"],
  ])("%o is refused at once", (options, hint) => {
    expect(() => createHost({ profile: "openwork-chat", server: tallyServer().server, ...options })).toThrow(
      hint,
    );
  });

  test("a change of context that the App would drop is refused", async () => {
    const { host, view } = await openTally();
    expect((await failure(host.updateContext({ theme: "Dark" }))).code).toBe("invalid-options");
    expect(view.context.theme).toBe("light");
  });

  test("an id that repeats doesn't lose a view", async () => {
    const { host, view } = await openTally("chat", { host: { ids: () => "same" } });
    expect((await failure(host.launch("show"))).message).toContain("twice");
    await host.close();
    expect(view.state).toBe("closed");
  });

  test("one set of options serves every profile", async () => {
    const options = { files: memoryFiles(), gateway: false };
    for (const profile of families) {
      expect((await startHost(profile, tallyServer().server, options).launch("show")).state).toBe("waiting");
    }
  });

  test.each(["ftp://127.0.0.1/", "http://user:pass@127.0.0.1/", "nonsense"])(
    "the URL %s is refused",
    async (url) => {
      expect((await failure(startHost("openwork-chat", { url }).connect())).code).toBe("invalid-options");
    },
  );
});

describe.each(families)("on %s", (profile) => {
  test.each([[null], ["text"], [[]], [{ n: 1n }], [circular]])(
    "the arguments %o are the test's fault, and not the server's",
    async (args) => {
      const { server, ran } = tallyServer();
      const host = startHost(profile, server);
      expect((await failure(host.launch("show", args))).code).toBe("invalid-arguments");
      expect([host.violations, ran("show")]).toEqual([[], 0]);
    },
  );

  test("arguments that the test edits later stay as they were", async () => {
    const args = { day: 1 };
    const launching = startHost(profile, tallyServer().server).launch("show", args);
    args.day = 2;
    expect((await launching).arguments).toEqual({ day: 1 });
  });

  test.each([[{ n: 1n }], [circular]])("a result with %o, which is no JSON, fails at once", async (data) => {
    const { server, state } = tallyServer();
    state.launchResult = () => ({ content: [], _meta: data });
    const error = await failure(startHost(profile, server, { timeout: 2000 }).launch("show"));
    expect(error.message).toContain("can't be sent as JSON");
  });

  test("a runner's fake timers stop nothing", { timeout: 5000 }, async () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const host = startHost(profile, tallyServer().server);
    const { call, events } = await connectApp(await host.launch("show"));
    expect([events.length, (await call("peek")).structuredContent]).toEqual([2, { count: 0 }]);
    await host.close();
  });
});

describe("the log", () => {
  test("refuses a misspelt filter, which would match everything", async () => {
    const { host } = await openTally();
    expect(() => host.log.entries({ form: "app" })).toThrow('Unknown filter "form"');
    expect(() => host.log.entries({ kind: "response" })).toThrow('Unknown kind "response"');
    expect((await failure(host.log.next({ to: "client" }))).message).toContain('Unknown party "client"');
  });

  test("doesn't wait for a message after the host has closed", async () => {
    const { host } = await openTally("chat", { host: { timeout: 2000 } });
    await host.close();
    expect((await failure(host.log.next({}))).code).toBe("closed");
  });
});
