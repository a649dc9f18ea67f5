import { connectApp } from "@extgen/sdk/app";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { connected, info, ownConnections, settle } from "./harness.js";

/** A transport whose host answers the handshake with `reply`, if with anything. */
function scripted(reply) {
  const transport = {
    closed: 0,
    start: async () => {},
    send: async ({ id }) => id && reply && transport.onmessage({ jsonrpc: "2.0", id, ...reply }),
    close: async () => void (transport.closed++, transport.onclose()),
  };
  return transport;
}

describe.each(ownConnections)("$way", (way) => {
  it("declares the app, and answers a teardown that nothing waits for", async () => {
    const capabilities = { availableDisplayModes: ["inline"] };
    const { bridge } = await connected(way, { options: { capabilities } });
    expect([bridge.getAppVersion(), bridge.getAppCapabilities()]).toEqual([info, capabilities]);
    expect(await bridge.teardownResource({})).toEqual({});
  });

  it("joins the connection that it has when its module runs again, with all that the host sent", async () => {
    const { ext, bridge, transport } = await connected(way);
    let handshakes = 0;
    bridge.oninitialized = () => handshakes++;
    await bridge.sendToolInput({ arguments: { file: { name: "a.txt", resourceUri: "host-resource://a" } } });
    await bridge.sendToolResult({ content: [], structuredContent: { n: 1 } });
    expect(await connectApp({ ...info, transport })).toBe(ext);

    const output = z.object({ n: z.number(), added: z.boolean().default(true) });
    const edited = await connectApp({ ...info, transport, output });
    await settle();
    expect([edited.toolOutput.get(), handshakes]).toEqual([{ n: 1, added: true }, 0]);
    expect(await edited.openai.file.ready()).toBe(ext.openai.file.get());
  });
});

it.each([
  ["does not answer", undefined, "request-failed", "timed out"],
  ["refuses", { error: { code: -32600, message: "Not today" } }, "request-failed", "Not today"],
  ["gives no capabilities", { result: {} }, "invalid-result", "hostCapabilities"],
])("rejects and closes when the host %s, and can try again", async (_, reply, code, words) => {
  const transport = scripted(reply);
  for (const closed of [1, 2]) {
    const failure = await connectApp({ ...info, transport, timeout: 10 }).catch((error) => error);
    expect([failure.code, failure.message, transport.closed]).toEqual([
      code,
      expect.stringContaining(words),
      closed,
    ]);
  }
});

it("needs no more of a host than its capabilities, and passes over messages that it can't place", async () => {
  const transport = scripted({ result: { hostCapabilities: {} } });
  const errors = [];
  const ext = await connectApp({ ...info, transport, onError: (error) => errors.push(error) });
  const strays = [
    {},
    { id: 99, result: {} },
    { method: "notifications/progress" },
    { method: "x", params: 1 },
  ];
  for (const message of strays) transport.onmessage({ jsonrpc: "2.0", ...message });
  expect([ext.hostContext.get(), ext.supports("serverTools"), errors]).toEqual([{}, false, []]);
});

it("says so at once where there is no host", async () => {
  await expect(connectApp(info)).rejects.toMatchObject({
    code: "not-connected",
    message: expect.stringMatching(/frame/),
  });
});
