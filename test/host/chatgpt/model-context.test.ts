import { expect, test } from "vitest";
import { failure, rulesOf } from "../support/harness.js";
import { image, launch, link, mount, start, text, violationsOf } from "./support.js";

const key = "openai/modelContext";
const grouped = (words, title) => text(words, { "openai/group": { title } });
const background = (words) => ({ ...text(words), annotations: { audience: ["assistant"] } });
const embedded = { type: "resource", resource: { uri: "garden://plan", text: "rows" } };
const audio = { type: "audio", data: "AAAA", mimeType: "audio/wav" };
const labelsOf = ({ attachments }) => attachments.map(({ label }) => label);
const attach = async (app, ...content) => (await app.updateModelContext({ content }))._meta?.[key].updateId;

test("an update replaces its own instance's context, and its id changes only with the context", async () => {
  const { host, app } = await launch();
  const other = await mount(await host.launch("plan"));
  await attach(other.app, text("other"));
  const ids = [
    await attach(app, text("leeks")),
    await attach(app, text("leeks")),
    await attach(app, text("kale")),
  ];
  const structured = await app.updateModelContext({
    content: [text("kale")],
    structuredContent: { rows: 2 },
  });
  expect(ids[1]).toBe(ids[0]);
  expect(new Set([...ids, structured._meta[key].updateId]).size).toBe(3);
  expect(labelsOf(host.thread)).toEqual(["other", "kale"]);
  await app.updateModelContext({});
  expect([labelsOf(host.thread), app.getHostContext()[key]]).toEqual([["other"], null]);
});

test("the model gets every block without its _meta, and the user none that is for the assistant", async () => {
  const { host, app } = await launch();
  const shared = { ...text("both"), annotations: { audience: ["assistant", "user"] } };
  const content = [text("leeks", { "openai/title": "Bed", "garden/id": 4 }), background("zone 8"), shared];
  await app.updateModelContext({ content, structuredContent: { rows: 2 } });
  const seen = [{ content: [text("leeks"), background("zone 8"), shared], structuredContent: { rows: 2 } }];
  expect([labelsOf(host.thread), host.thread.modelContext]).toEqual([["Bed", "both"], seen]);
  const sent = host.thread.submit("When do I sow?");
  await attach(app, text("later"));
  expect(sent.context).toEqual(seen);
});

test("a visible copy of the structured content is a warning", async () => {
  const { host, app } = await launch();
  await app.updateModelContext({ content: [background('{"rows":2}')], structuredContent: { rows: 2 } });
  expect(host.violations).toEqual([]);
  await app.updateModelContext({ content: [text('{ "rows": 2 }')], structuredContent: { rows: 2 } });
  expect(violationsOf(host)).toEqual(["app warning hide-serialized-context"]);
});

test('blocks are grouped by title, and those with no usable one go under "Context"', async () => {
  const { host, app } = await launch();
  const linked = { ...link, _meta: { "openai/group": { title: "Beds" } } };
  const unusable = [grouped("b", ""), text("c"), grouped("d", 7), grouped("e", " ")];
  await attach(app, grouped("a", "Beds"), ...unusable, grouped("f", "__proto__"), linked);
  expect(host.thread.groups.map((group) => [group.title, ...labelsOf(group)])).toEqual([
    ["Beds", "a", "north"],
    ["Context", "b", "c", "d", "e"],
    ["__proto__", "f"],
  ]);
  expect(new Set(violationsOf(host))).toEqual(new Set(["app warning group-title"]));
});

test("the App is told what is left after each removal, and null once nothing is", async () => {
  const { host, app, view, changes } = await launch();
  const first = await attach(app, text("a"), grouped("b", "Beds"), grouped("c", "Beds"), text("d"));
  const [a, , , d] = host.thread.attachments;
  await host.thread.removeAttachment(a);
  await host.thread.removeGroup("Beds");
  await host.thread.removeAttachment(d.id);
  await view.ready();
  const states = changes.map((change) => change[key]);
  expect(states.map((state) => state?.content.map((block) => block.text).join("") ?? state)).toEqual([
    "abcd",
    "bcd",
    "d",
    null,
  ]);
  expect([states[0].updateId, new Set(states.map((state) => state?.updateId)).size]).toEqual([first, 4]);
  expect((await failure(host.thread.removeAttachment(a))).code).toBe("not-found");
  expect(await attach(app, text("a"), grouped("b", "Beds"), grouped("c", "Beds"), text("d"))).not.toBe(first);
});

test("background context outlasts the attachments, until the user clears it all", async () => {
  const { host, app, view } = await launch();
  await attach(app, text("leeks"), background("zone 8"));
  await host.thread.removeGroup("Context");
  expect(view.attachedContext.content).toEqual([background("zone 8")]);
  await host.thread.clearContext();
  expect([view.attachedContext, host.thread.modelContext]).toEqual([null, []]);
});

test("a reloaded, remounted or reopened App starts with what is still attached", async () => {
  const { host, argumentsOf } = start();
  const { app, view } = await mount(await host.openEntrypoint("tray"));
  const contextOf = async (shown) => (await mount(shown)).app.getHostContext()[key];
  expect(app.getHostContext()[key]).toBeNull();
  const state = { updateId: await attach(app, text("a"), text("b")), content: [text("a"), text("b")] };
  await app.close();
  expect(await contextOf(view)).toEqual(state);
  const remounted = await view.remount();
  expect([await contextOf(remounted), argumentsOf("tray").length]).toEqual([state, 1]);
  await remounted.close();
  await host.thread.removeAttachment(host.thread.attachments[0]);
  expect((await contextOf(await host.openEntrypoint("tray"))).content).toEqual([text("b")]);
});

test("a title counts on text and images alone", async () => {
  const { host, app } = await launch();
  const titled = (block, title) => ({ ...block, _meta: { "openai/title": title } });
  await attach(
    app,
    titled(text("a"), "Bed"),
    titled(image, "A leek"),
    titled(link, "No"),
    titled(text("b"), ""),
  );
  expect(host.thread.attachments.map(({ title }) => title)).toEqual(["Bed", "A leek", undefined, undefined]);
  expect(violationsOf(host)).toEqual(["app warning valid-payload"]);
});

test.each([
  ["android", true],
  ["ios", false],
])("on %s, that a text attachment shows its thumbnail is %s", async (platform, shown) => {
  const { host, app } = await launch({}, { platform });
  const _meta = { "openai/thumbnail": { src: "https://garden.example/leek.png" } };
  await attach(app, text("leeks", _meta), { ...image, _meta });
  const thumbnails = host.thread.attachments.map(({ thumbnail }) => thumbnail);
  expect([thumbnails, host.violations]).toEqual([
    [shown ? _meta["openai/thumbnail"] : undefined, undefined],
    [],
  ]);
});

test.each([
  [
    "desktop",
    [text("a"), image, link, embedded],
    [audio],
    "image resource resourceLink structuredContent text",
  ],
  ["web", [text("a"), link, embedded], [audio, image], "resource resourceLink structuredContent text"],
])(
  "%s takes the content that it advertises, and keeps it when other content is refused",
  async (platform, taken, refused, advertised) => {
    const { host, app } = await launch({}, { platform });
    const { updateModelContext, experimental } = app.getHostCapabilities();
    expect([Object.keys(updateModelContext).sort().join(" "), experimental[key]]).toEqual([advertised, {}]);
    await attach(app, ...taken);
    for (const block of refused) expect((await failure(attach(app, text("b"), block))).code).toBe(-32602);
    expect(host.thread.modelContext).toEqual([{ content: taken }]);
    expect(rulesOf(host)).toEqual(refused.map(() => "content-supported"));
  },
);

test("with the spec's capability off, the plain method still works", async () => {
  const { host, app, changes } = await launch({}, { disable: [key] });
  expect(await attach(app, grouped("leeks", "Beds"))).toBeUndefined();
  expect([host.thread.groups[0].title, changes]).toEqual(["Context", []]);
  expect(app.getHostContext()).not.toHaveProperty([key]);
});

test("a thread keeps nothing of an App that attached nothing", async () => {
  const { host, view } = await launch();
  await view.close();
  expect(host.thread.contexts.size).toBe(0);
});
