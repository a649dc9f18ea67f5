import { textBlock } from "@extgen/sdk/app";
import { describe, expect, it } from "vitest";
import { hasUpstream, readUpstream } from "../support/upstream.js";
import { collect, connected, ways } from "./harness.js";

const markdown = hasUpstream ? readUpstream("openai/current.md") : "";
const examples = [...markdown.matchAll(/^```json\n(.*?)^```/gms)].map(([, json]) => JSON.parse(json));
const messages = (method) =>
  examples.filter((example) => example.method === method).map(({ params }) => ({ method, params }));
const results = examples.flatMap((example) => example.result ?? []);

/** A host that advertises just what the spec shows for one capability. */
const advertising = (key) =>
  results.find((result) => result.hostCapabilities?.experimental?.[key]).hostCapabilities;

describe.skipIf(!hasUpstream).each(ways)("the spec's examples through $way", (way) => {
  it("reads and writes the opened file", async () => {
    const [read, write] = [...messages("resources/read"), ...messages("openai/resources/write")];
    const [contents, saved] = [
      results.find((result) => result.contents),
      results.find((result) => result.outcome),
    ];
    const answers = { [read.method]: () => contents, [write.method]: () => saved };
    const { ext, bridge, sent } = await connected(way, {
      capabilities: advertising("openai/resource"),
      answers,
    });
    await bridge.sendToolInput(messages("ui/notifications/tool-input")[0].params);
    const file = await ext.openai.file.ready();
    const current = await file.read({ representation: "text" });
    expect(current.text()).toBe(contents.contents[0].text);
    expect(await file.write(write.params.text, { ifMatch: current.etag })).toEqual(saved);
    expect(sent).toEqual([read, write]);
  });

  it("sets model context", async () => {
    const updates = messages("ui/update-model-context");
    const result = results.find(({ _meta }) => _meta?.["openai/modelContext"]);
    const { ext, sent } = await connected(way, {
      capabilities: advertising("openai/modelContext"),
      answers: { "ui/update-model-context": () => result },
    });
    for (const { params } of updates) {
      const blocks = params.content.map(({ text, _meta }) =>
        textBlock(text, { group: _meta?.["openai/group"].title }),
      );
      expect(await ext.openai.setContext(blocks)).toBe(result._meta["openai/modelContext"].updateId);
    }
    expect(sent).toHaveLength(2);
    expect(sent).toEqual(updates);
  });

  it("builds the titled, pictured and background blocks", () => {
    const [titled, pictured, background] = examples.filter(({ type }) => type === "text");
    expect(textBlock(titled.text, { title: titled._meta["openai/title"] })).toStrictEqual(titled);
    expect(textBlock(pictured.text, { thumbnail: pictured._meta["openai/thumbnail"].src })).toStrictEqual(
      pictured,
    );
    expect(textBlock(background.text, { background: true })).toStrictEqual(background);
  });

  it("sends and drafts a message", async () => {
    const [message, draft] = messages("ui/message");
    const { ext, sent } = await connected(way, {
      capabilities: advertising("openai/message"),
      answers: { "ui/message": () => ({}) },
    });
    await ext.openai.send(message.params.content[0].text, { target: "new" });
    await ext.openai.draft(draft.params.content[0].text, { target: "new" });
    expect(sent).toStrictEqual([message, draft]);
  });

  it("opens a local file", async () => {
    const [open] = messages("openai/files/open");
    const { ext, sent } = await connected(way, {
      capabilities: advertising("openai/files"),
      answers: { [open.method]: () => ({}) },
    });
    await ext.openai.openFile(open.params);
    expect(sent).toStrictEqual([open]);
  });

  it("follows the host context", async () => {
    const context = results.find((result) => result.hostContext?.["openai/deepLink"]).hostContext;
    const changes = messages("ui/notifications/host-context-changed");
    const { ext, notify, errors } = await connected(way, { context });
    const [links, contexts] = [collect(ext.openai.deepLink), collect(ext.openai.modelContext)];
    for (const { method, params } of changes) await notify(method, params);
    expect(links).toEqual([context["openai/deepLink"], changes[0].params["openai/deepLink"]]);
    expect([contexts, errors]).toEqual([[null], []]);
  });
});
