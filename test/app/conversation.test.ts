import { imageBlock, labelled, textBlock } from "@extgen/sdk/app";
import { contentModalities, isBackground } from "@extgen/sdk/openai-internal";
import { describe, expect, it } from "vitest";
import { connected, desktop, ways } from "./harness.js";

const answers = {
  "ui/message": () => ({}),
  "ui/update-model-context": () => ({ _meta: { "openai/modelContext": { updateId: "u1" } } }),
};
const link = { type: "resource_link", uri: "shop://a", name: "a" };
const image = imageBlock(new Uint8Array([1, 2, 3]), "image/png");
const refused = { code: "unsupported-content", rule: "content-supported" };
const on = (platform) => ({
  ...desktop,
  updateModelContext: contentModalities(platform, "modelContext"),
  message: contentModalities(platform, "message"),
});

describe("content blocks", () => {
  it("labels a copy, and keeps what the block had", () => {
    const block = Object.freeze({ ...link, annotations: { priority: 1 }, _meta: { mine: 1 } });
    const copy = labelled(block, { group: "Cart", background: true });
    expect(copy).toEqual({
      ...link,
      annotations: { priority: 1, audience: ["assistant"] },
      _meta: { mine: 1, "openai/group": { title: "Cart" } },
    });
    expect([isBackground(copy), isBackground(block)]).toEqual([true, false]);
    expect(image).toEqual({ type: "image", data: "AQID", mimeType: "image/png" });
  });

  it.each([new ArrayBuffer(3), new Blob(["abc"])])("makes no empty image of %o", (data) => {
    expect(() => imageBlock(data, "image/png")).toThrow("Uint8Array");
  });

  it("refuses empty labels, and labels on the wrong block", () => {
    expect(() => textBlock("a", { group: "" })).toThrow(expect.objectContaining({ rule: "group-title" }));
    expect(() => textBlock("a", { title: "" })).toThrow("openai/title");
    expect(() => labelled(link, { title: "A" })).toThrow("only on text and image blocks");
    expect(() => labelled(image, { thumbnail: "https://example.com/a.png" })).toThrow("only on text blocks");
  });
});

describe.each(ways)("the conversation through $way", (way) => {
  it("sets and clears context", async () => {
    const { ext, sent } = await connected(way, { answers });
    expect(await ext.openai.setContext(["a", link], { structuredContent: { n: 1 } })).toBe("u1");
    await ext.openai.clearContext();
    expect(sent.map(({ params }) => params)).toEqual([
      { content: [{ type: "text", text: "a" }, link], structuredContent: { n: 1 } },
      { content: [] },
    ]);
  });

  it("hides a block that only repeats the structured content", async () => {
    const { ext, sent } = await connected(way, { answers });
    const structuredContent = { n: 1 };
    await ext.openai.setContext([JSON.stringify(structuredContent, null, 2), '{"n":2}', "{"], {
      structuredContent,
    });
    expect(sent[0].params.content.map(isBackground)).toEqual([true, false, false]);
  });

  it("counts an update as made though its id is malformed", async () => {
    const malformed = {
      "ui/update-model-context": () => ({ _meta: { "openai/modelContext": { updateId: 3 } } }),
    };
    const { ext, errors } = await connected(way, { answers: malformed });
    expect(await ext.openai.setContext("a")).toBeUndefined();
    expect(errors).toMatchObject([{ code: "invalid-value" }]);
  });

  it("states only the target and draft options that were chosen", async () => {
    const { ext, sent } = await connected(way, { answers });
    await ext.openai.send([image, link]);
    await ext.openai.draft("a");
    expect(sent.map(({ params }) => params._meta)).toEqual([
      undefined,
      { "openai/message": { send: false } },
    ]);
  });

  it("never sends what was meant as a draft", async () => {
    const { ext, sent } = await connected(way, { answers });
    await ext.openai.send("a", { send: false });
    await ext.openai.draft("a", { send: true });
    expect(sent.map(({ params }) => params._meta?.["openai/message"].send)).toEqual([false, false]);
  });

  it("refuses audio, even when the host lists it", async () => {
    const capabilities = { ...desktop, message: { text: {}, audio: {} } };
    const { ext, sent } = await connected(way, { capabilities, answers });
    const content = [{ type: "audio", data: "AQID", mimeType: "audio/wav" }];
    await expect(ext.openai.sendMessage({ role: "user", content })).rejects.toMatchObject(refused);
    await expect(ext.openai.updateModelContext({ content })).rejects.toMatchObject(refused);
    expect(sent).toEqual([]);
  });

  it("refuses what the host leaves out of its lists", async () => {
    const web = await connected(way, { capabilities: on("web"), answers });
    await expect(web.ext.openai.setContext(image)).rejects.toMatchObject(refused);
    await expect(web.ext.openai.setContext([], { structuredContent: {} })).rejects.toMatchObject(refused);
    await web.ext.openai.send([image, link]);
    const ios = await connected(way, { capabilities: on("ios"), answers });
    await expect(ios.ext.openai.send(link)).rejects.toMatchObject(refused);
    await ios.ext.openai.setContext([image, link]);
    expect([web.sent.length, ios.sent.length]).toEqual([1, 1]);
    expect([web.ext.supports("contextImages"), ios.ext.supports("messageResourceLinks")]).toEqual([
      false,
      false,
    ]);
  });

  it("refuses a hand-made block with a malformed label", async () => {
    const { ext } = await connected(way, { answers });
    await expect(
      ext.openai.setContext({ type: "text", text: "a", _meta: { "openai/group": {} } }),
    ).rejects.toMatchObject({
      code: "invalid-params",
      issues: [{ path: ["content", 0, "_meta", "openai/group", "title"] }],
    });
  });

  it("falls back to the standard methods where the host has only those", async () => {
    const capabilities = { updateModelContext: { text: {} }, message: { text: {} } };
    const { ext, sent } = await connected(way, {
      capabilities,
      answers: { ...answers, "ui/update-model-context": () => ({}) },
    });
    const features = ["modelContext", "messages", "drafts", "contextImages", "messageResourceLinks"];
    expect(features.map(ext.supports)).toEqual([true, true, false, false, false]);
    expect(await ext.openai.setContext("a")).toBeUndefined();
    await ext.openai.send("b");
    await expect(ext.openai.send(link)).rejects.toMatchObject(refused);
    for (const call of [ext.openai.draft("c"), ext.openai.send("c", { target: "new" })])
      await expect(call).rejects.toMatchObject({ code: "unsupported" });
    expect(sent).toEqual([
      { method: "ui/update-model-context", params: { content: [{ type: "text", text: "a" }] } },
      { method: "ui/message", params: { role: "user", content: [{ type: "text", text: "b" }] } },
    ]);
  });

  it.each([
    ["desktop", true],
    ["mobile", false],
  ])("has drafts on %s: %s", async (platform, has) => {
    const { ext } = await connected(way, { context: { platform } });
    expect(ext.supports("drafts")).toBe(has);
  });

  it("rejects a message that the host turns down", async () => {
    const { ext } = await connected(way, { answers: { "ui/message": () => ({ isError: true }) } });
    await expect(ext.openai.send("a")).rejects.toMatchObject({ code: "request-failed" });
  });
});
