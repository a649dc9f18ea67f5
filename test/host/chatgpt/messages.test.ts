import { describe, expect, test } from "vitest";
import { z } from "zod";
import { failure, newApp, rulesOf } from "../support/harness.js";
import { image, launch, link, mount, start, text } from "./support.js";

const send = (app, content, options) =>
  app.sendMessage({ role: "user", content, ...(options && { _meta: { "openai/message": options } }) });
const labels = (items) => items.map(({ label }) => label).join("+");
const summary = ({ messages, draft }) => [messages.map(({ items }) => labels(items)), labels(draft)];

test.each([
  [undefined, [[["Sow"], "typed"]]],
  [{}, [[["Sow"], "typed"]]],
  [{ target: "active", send: false }, [[[], "typed+Sow"]]],
  [
    { target: "new" },
    [
      [[], "typed"],
      [["Sow"], ""],
    ],
  ],
  [
    { target: "new", send: false },
    [
      [[], "typed"],
      [[], "Sow"],
    ],
  ],
])("a message with the options %j", async (options, threads) => {
  const { host, app } = await launch();
  expect(app.getHostCapabilities().experimental["openai/message"]).toEqual({});
  host.thread.type("typed");
  expect(await send(app, [text("Sow")], options)).toEqual({});
  expect(host.threads.map(summary)).toEqual(threads);
  expect(host.thread).toBe(host.threads.at(-1));
});

test("titled text is one item, which the user removes without the App being told", async () => {
  const { host, app } = await launch();
  const titled = (title) => text("long notes", { "openai/title": title });
  await send(app, [text("Compare"), titled("North"), titled("South")], { send: false });
  expect(host.thread.draft.map(({ kind, label }) => `${kind} ${label}`)).toEqual([
    "text Compare",
    "item North",
    "item South",
  ]);
  host.log.clear();
  host.thread.removeFromDraft(host.thread.draft[1]);
  const sent = host.thread.submit("please");
  expect([sent.from, sent.content]).toEqual(["user", [text("Compare"), text("long notes"), text("please")]]);
  expect([host.thread.draft, host.log.entries({ to: "app" })]).toEqual([[], []]);
  expect(() => host.thread.submit()).toThrow("nothing to send");
});

test.each([
  ["web", [image, link], { type: "audio", data: "AAAA", mimeType: "audio/wav" }],
  ["ios", [image], link],
])("%s refuses a whole message for one block that it lacks", async (platform, taken, refused) => {
  const { host, app } = await launch({}, { platform });
  await send(app, taken);
  expect((await failure(send(app, [text("a"), refused], { target: "new" }))).code).toBe(-32602);
  expect(host.threads.map(({ messages }) => messages.map(({ content }) => content))).toEqual([[taken]]);
  expect(rulesOf(host)).toEqual(["content-supported"]);
  expect("resourceLink" in app.getHostCapabilities().message).toBe(taken.includes(link));
});

test("malformed options send nothing, where a default could send a draft", async () => {
  const { host, app } = await launch();
  expect((await failure(send(app, [text("a")], { send: "no" }))).code).toBe(-32602);
  expect(summary(host.thread)).toEqual([[], ""]);
});

test("with the spec's capability off, only a plain message is taken", async () => {
  const { host, app } = await launch({}, { disable: ["openai/message"] });
  await send(app, [text("plain", { "openai/title": "Ignored" })]);
  expect((await failure(send(app, [text("a")], { send: false }))).code).toBe(-32601);
  expect([summary(host.thread), rulesOf(host)]).toEqual([[["plain"], ""], ["capability-required"]]);
});

test("a draft is bounded", async () => {
  const { host, app } = await launch();
  await send(app, Array(1000).fill(text("a")), { send: false });
  expect((await failure(send(app, [text("b")], { send: false }))).message).toContain("at most 1000");
  expect(host.thread.draft).toHaveLength(1000);
});

describe("an App's own tools", () => {
  const dig = { name: "dig", description: "Digs a bed.", execute: ({ rows }) => ({ dug: rows }) };

  test("reach an agent through the page, while the App is expanded", async () => {
    const { host, view, app } = await launch();
    const registration = new AbortController();
    view.documentModelContext.registerTool(dig, { signal: registration.signal });
    expect(() => view.documentModelContext.registerTool(dig)).toThrow("registered already");
    expect((await failure(host.callPageTool("dig"))).code).toBe("tool-not-found");
    await app.requestDisplayMode({ mode: "fullscreen" });
    expect(await host.callPageTool("dig", { rows: 2 })).toEqual({ dug: 2 });
    registration.abort();
    expect(host.pageTools).toEqual([]);
    view.documentModelContext.registerTool(dig);
    await app.close();
    expect(host.pageTools).toEqual([]);
  });

  test.each(["web", "ios", "android"])("have no such way on %s", async (platform) => {
    const { view } = await launch({}, { platform });
    expect(view.documentModelContext).toBeUndefined();
  });

  test("are not offered when registered with the App class", async () => {
    const { host } = start();
    const app = newApp({ tools: { listChanged: true } });
    app.registerTool("weed", { inputSchema: z.object({}) }, () => ({ content: [] }));
    await mount(await host.openEntrypoint("library"), app);
    expect([...(await host.modelTools()), ...host.pageTools].map(({ name }) => name)).not.toContain("weed");
    expect((await failure(host.callTool("weed"))).code).toBe("tool-not-found");
    expect(host.log.entries({ to: "app", method: "tools/list" })).toEqual([]);
  });
});
