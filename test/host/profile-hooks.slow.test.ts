import { inputRequired, inputResponse } from "@modelcontextprotocol/server";
import { expect, onTestFinished, test } from "vitest";
import { standardFrame } from "../../host/src/core/frame-policy.js";
import { Host } from "../../host/src/core/host.js";
import { View } from "../../host/src/core/view.js";
import { anything, connectApp, failure } from "./support/harness.js";
import { appUri, html, tallyServer } from "./support/server.js";

const profile = {
  name: "plain",
  hostInfo: { name: "plain", version: "1" },
  specs: [],
  frame: standardFrame,
  eras: ["modern", "legacy"],
  clientCapabilities: { elicitation: { form: {} } },
};

/** A profile with no policy of its own, which shows the core's defaults. */
class PlainHost extends Host {
  constructor(options, onForm) {
    super(profile, options);
    this.serverRequests = { "elicitation/create": onForm };
    onTestFinished(() => this.close());
  }

  async launch(name) {
    const tool = await this.server.requireTool(name);
    const [resource, result] = [await this.server.readApp(tool), await this.server.callTool({ name })];
    const capabilities = { serverTools: {}, serverResources: {} };
    const context = { availableDisplayModes: ["inline", "fullscreen"] };
    return new View(this.core, { tool, resource, result, arguments: {}, capabilities, context });
  }
}

const question = {
  message: "How many?",
  requestedSchema: { type: "object", properties: {} },
  _meta: { "acme/form": 1 },
};
const asking = tallyServer({
  setup: ({ tool }) => {
    const ask = () => inputRequired({ inputRequests: { q: inputRequired.elicit(question) } });
    tool("nag", {}, ask);
    tool("ask", {}, async (_, ctx) => {
      const answer = ctx.mcpReq.envelope
        ? inputResponse(ctx.mcpReq.inputResponses, "q")
        : await ctx.mcpReq.send({ method: "elicitation/create", params: question }, anything);
      return answer.action ? { content: [], structuredContent: answer.content } : ask();
    });
    tool("hidden", { _meta: { ui: { visibility: ["model"] } } }, () => ({ content: [] }));
  },
}).server;

test.each(["modern", "legacy"])(
  "a %s form reaches the profile whole, with its view, and may outlast the timeout",
  async (protocol) => {
    const seen = [];
    const host = new PlainHost(
      { server: asking, protocol, timeout: 1000 },
      async (params, { view, embedded }) => {
        seen.push([params._meta["acme/form"], view.id, embedded]);
        await new Promise((resolve) => setTimeout(resolve, 1100));
        return { action: "accept", content: { n: 0.5 } };
      },
    );
    const { call } = await connectApp(await host.launch("show"));
    expect((await call("ask")).structuredContent).toEqual({ n: 0.5 });
    expect(seen).toEqual([[1, "view-1", protocol === "modern"]]);
  },
);

test("a server that keeps asking is stopped", async () => {
  let asked = 0;
  const host = new PlainHost({ server: asking }, () => ({ action: "accept", content: { asked: ++asked } }));
  expect([(await failure(host.server.callTool({ name: "nag" }))).code, asked]).toEqual([
    "too-many-rounds",
    10,
  ]);
});

test("by default a view proxies resources, keeps to visibility and changes its display mode", async () => {
  const view = await new PlainHost({ server: asking }).launch("show");
  const { app, call } = await connectApp(view);
  expect((await app.readServerResource({ uri: appUri })).contents[0].text).toBe(html);
  expect((await app.listServerResources()).resources).toMatchObject([{ uri: appUri }]);
  expect((await failure(app.readServerResource({ uri: "ui://gone" }))).code).toBe(-32602);
  expect((await failure(call("hidden"))).message).toContain("not visible");
  expect(await app.requestDisplayMode({ mode: "fullscreen" })).toEqual({ mode: "fullscreen" });
  expect(await app.requestDisplayMode({ mode: "pip" })).toEqual({ mode: "fullscreen" });
  expect(app.getHostContext().displayMode).toBe("fullscreen");
});
