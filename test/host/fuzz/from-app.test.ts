import { memoryFiles, profiles } from "@extgen/host";
import { InMemoryTransport } from "@modelcontextprotocol/client";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { garden, image, link, text } from "../chatgpt/support.js";
import { startHost } from "../support/harness.js";
import { changedAt, damage, deeplyNested, edits, json, pathsIn, runs } from "./damage.js";

const initialize = {
  protocolVersion: "2026-01-26",
  appInfo: { name: "wire", version: "1" },
  appCapabilities: { availableDisplayModes: ["inline", "fullscreen"] },
};
const labels = {
  "openai/title": "Leeks",
  "openai/group": { title: "Beds" },
  "openai/thumbnail": { src: "https://example.com/leek.png" },
};
const blocks = [
  { ...text("leek", labels), annotations: { audience: ["user"] } },
  { type: "resource", resource: { uri: link.uri, text: "leek" } },
];

const messagesFor = (uri) =>
  [
    ["tools/call", { name: "water", arguments: { bed: 1 }, _meta: { "openai/resource": { path: "/a" } } }],
    ["resources/read", { uri, _meta: { "openai/resource": { representation: "text" } } }],
    ["resources/read", { uri: link.uri }],
    ["resources/list", { cursor: "1" }],
    ["resources/subscribe", { uri }],
    ["resources/unsubscribe", { uri }],
    ["openai/resources/write", { uri, text: "kale", ifMatch: "1" }],
    ["openai/resources/write", { uri, blob: "AAAA" }],
    ["openai/files/open", { path: "/workspace/beds.csv" }],
    ["ui/open-link", { url: "https://example.com/" }],
    ["ui/request-display-mode", { mode: "fullscreen" }],
    ["ui/message", { role: "user", content: blocks, _meta: { "openai/message": { send: true } } }],
    ["ui/message", { role: "user", content: [image, link] }],
    ["ui/update-model-context", { content: blocks, structuredContent: { bed: 1 } }],
    ["ui/notifications/size-changed", { height: 100 }],
    ["notifications/message", { level: "info", data: "hello" }],
    ["notifications/progress", { progressToken: 1, progress: 1 }],
  ].map(([method, params]) => ({ jsonrpc: "2.0", method, params }));

/** An App on the wire. The official pair of transports passes any value on as it is. */
async function wireApp(profile) {
  const files = memoryFiles({ "beds.csv": "leek" });
  const host = startHost(profile, garden().server, { files });
  const view = await (profile === "chatgpt-desktop" ? host.openFile("beds.csv") : host.launch("plan"));
  const [hostEnd, end] = InMemoryTransport.createLinkedPair();
  const waiting = new Map();
  end.onmessage = (message) => {
    if (message.method === undefined) waiting.get(message.id)?.(message);
    else if (message.id !== undefined) void end.send({ jsonrpc: "2.0", id: message.id, result: {} });
  };
  await view.attach(hostEnd);
  const ask = (message) =>
    new Promise((resolve) => {
      const id = `request-${waiting.size}`;
      waiting.set(id, resolve);
      view.click();
      void end.send({ ...message, id });
    });
  await ask({ jsonrpc: "2.0", method: "ui/initialize", params: initialize });
  await end.send({ jsonrpc: "2.0", method: "ui/notifications/initialized" });

  /** An internal error that is no refusal is an exception that escaped. */
  async function expectAnswer(message) {
    const { error } = await ask(message);
    if (error?.code === -32603) expect(host.refusals.at(-1)?.message).toContain(error.message);
  }
  async function expectWorking() {
    expect(await ask({ jsonrpc: "2.0", method: "ping" })).toHaveProperty("result");
    const state = [host.thread?.modelContext, host.thread?.messages, host.violations, host.log.entries()];
    expect(JSON.stringify(state)).toContain("ping");
    expect(view.state).toBe("open");
  }
  return { host, end, expectAnswer, expectWorking, messages: messagesFor(view.file?.uri ?? link.uri) };
}

describe.each(profiles)("%s", (profile) => {
  test("answers every damaged request, and works on", async () => {
    const { expectAnswer, expectWorking, messages } = await wireApp(profile);
    const answered = fc.asyncProperty(fc.constantFrom(...messages), edits, (message, edit) =>
      expectAnswer({ ...message, params: damage(message.params, edit) }),
    );
    await fc.assert(answered, runs(300));
    await expectWorking();
  });

  test("takes any value, and any damaged notification", async () => {
    const { end, expectWorking, messages } = await wireApp(profile);
    const damaged = fc.tuple(fc.constantFrom(...messages), edits).map(([whole, edit]) => damage(whole, edit));
    await fc.assert(
      fc.asyncProperty(fc.oneof(json, damaged), (message) => end.send(message ?? null)),
      runs(200),
    );
    await expectWorking();
  });
});

test.each(["chatgpt-desktop", "openwork-chat"])("%s refuses deep nesting anywhere", async (profile) => {
  const { host, expectAnswer, expectWorking, messages } = await wireApp(profile);
  const deep = deeplyNested();
  for (const message of messages) {
    for (const path of pathsIn(message.params)) {
      await expectAnswer({ ...message, params: changedAt(message.params, path, () => deep) });
    }
  }
  await expectWorking();
  expect(new Set(host.violations.map(({ party }) => party))).toEqual(new Set(["app"]));
});
