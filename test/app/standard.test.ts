import { describe, expect, it } from "vitest";
import { collect, connected, settle, ways } from "./harness.js";

const capabilities = { openLinks: {}, downloadFile: {}, logging: {}, serverResources: {} };
const file = { type: "resource", resource: { uri: "file:///a.txt", text: "a" } };

describe.each(ways)("MCP Apps itself through $way", (way) => {
  it("has the host's name, capabilities and whole context", async () => {
    const { ext, bridge } = await connected(way, { capabilities, context: { theme: "light", locale: "nb" } });
    const seen = collect(ext.hostContext);
    await bridge.sendHostContextChange({ theme: "dark" });
    await settle();
    expect(seen).toEqual(["light", "dark"].map((theme) => ({ theme, locale: "nb" })));
    expect([ext.hostInfo(), ext.hostCapabilities()]).toEqual([{ name: "host", version: "1" }, capabilities]);
  });

  it("reaches the bridge's own handlers with links, downloads, reads, logs, sizes and its wish to go", async () => {
    const { ext, bridge } = await connected(way, { capabilities });
    const seen = [];
    const answer = (result) => async (params) => seen.push(params) && result;
    bridge.onopenlink = bridge.ondownloadfile = answer({});
    bridge.onreadresource = answer({ contents: [file.resource] });
    bridge.onloggingmessage = bridge.onsizechange = bridge.onrequestteardown = answer();
    await ext.openLink({ url: "https://example.com" });
    await ext.downloadFile({ contents: [file] });
    expect(await ext.readResource({ uri: "a:b" })).toEqual({ contents: [file.resource] });
    await ext.sendLog({ level: "info", data: "hello" });
    await ext.sendSizeChanged({ height: 20 });
    await ext.requestTeardown();
    await settle();
    expect(seen).toEqual([
      { url: "https://example.com" },
      { contents: [file] },
      { uri: "a:b" },
      { level: "info", data: "hello" },
      { height: 20 },
      {},
    ]);
  });

  it("sends nothing that the host does not advertise, and rejects what it turns down", async () => {
    const refusing = {
      capabilities: { openLinks: {} },
      answers: { "ui/open-link": () => ({ isError: true }) },
    };
    const { ext, sent } = await connected(way, refusing);
    for (const call of [ext.downloadFile({ contents: [file] }), ext.readResource({ uri: "a:b" })])
      await expect(call).rejects.toMatchObject({ code: "unsupported" });
    expect(sent).toEqual([]);
    await expect(ext.openLink({ url: "https://example.com" })).rejects.toMatchObject({
      code: "request-failed",
    });
  });

  it("asks only for a display mode that the host has, and follows its answer", async () => {
    const context = { displayMode: "inline", availableDisplayModes: ["inline", "fullscreen"] };
    const { ext, bridge, sent } = await connected(way, { context });
    bridge.onrequestdisplaymode = async ({ mode }) => ({ mode });
    await expect(ext.requestDisplayMode({ mode: "pip" })).rejects.toMatchObject({ code: "unsupported" });
    expect(await ext.requestDisplayMode({ mode: "fullscreen" })).toEqual({ mode: "fullscreen" });
    expect([sent.length, ext.hostContext.get().displayMode]).toEqual([1, "fullscreen"]);
  });

  it("holds a teardown until every handler has finished, though one fails", async () => {
    const { ext, bridge, errors } = await connected(way);
    const done = [];
    ext.onTeardown(() => settle(20).then(() => done.push("slow")));
    ext.onTeardown(() => done.push("removed"))();
    ext.onTeardown(() => {
      throw new Error("handler");
    });
    await bridge.teardownResource({});
    expect([done, errors]).toEqual([["slow"], [new Error("handler")]]);
  });

  it("checks what it sends, and keeps a key of the context whose new value is malformed", async () => {
    const { ext, sent, notify, errors } = await connected(way, { capabilities, context: { theme: "light" } });
    const calls = [
      ext.openLink({ href: "a" }),
      ext.sendLog({ level: "loud", data: 1 }),
      ext.downloadFile({ contents: [1] }),
    ];
    for (const call of calls) await expect(call).rejects.toMatchObject({ code: "invalid-params" });
    await notify("ui/notifications/host-context-changed", { theme: "sepia", locale: "nb", "acme/key": 1 });
    expect([ext.hostContext.get(), sent]).toEqual([{ theme: "light", locale: "nb", "acme/key": 1 }, []]);
    expect(errors).toMatchObject([{ code: "invalid-value", issues: [{ path: ["theme"] }] }]);
  });

  it("answers a ping, and refuses a method that it lacks", async () => {
    const { ask } = await connected(way);
    expect(await ask("ping")).toEqual({});
    await expect(ask("acme/unknown")).rejects.toMatchObject({ code: -32601 });
  });
});
