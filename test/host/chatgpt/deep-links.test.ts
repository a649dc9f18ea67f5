import { describe, expect, test, vi } from "vitest";
import { failure, rulesOf } from "../support/harness.js";
import { appTool, eras, mount, start } from "./support.js";

// The official server warns of a slash in a name each time, and lists the tool all the same.
vi.spyOn(console, "warn").mockImplementation(() => {});

const tools = { "beds/all": appTool({ type: "global" }) };
const urlOf = ({ app }) => app.getHostContext()["openai/deepLink"]?.url;

test.each(eras)(
  "a link gives its URL at the start, and each later one by a notification (%s)",
  async (protocol) => {
    const { host, argumentsOf } = start({}, { protocol });
    const address = "codex://plugins/garden/app/library?path=%2Fbeds%3Fsun%3Dfull%26sort%3Dname";
    const opened = await mount(await host.openLink(address));
    expect(urlOf(opened)).toBe("/beds?sun=full&sort=name");
    const later = "codex://plugins/garden/app/library?path=%2Fbeds%2Fnorth";
    expect(await host.openLink(later)).toBe(opened.view);
    await host.openLink(later);
    await opened.view.ready();
    expect(opened.changes).toEqual(Array(2).fill({ "openai/deepLink": { url: "/beds/north" } }));
    expect(argumentsOf("library")).toEqual([{}]);
    expect(urlOf(await mount(await opened.view.remount()))).toBe("/beds/north");
  },
);

test("a link with no path opens the root, and the sidebar gives no link at all", async () => {
  const { host } = start();
  const view = await host.openLink("codex://plugins/garden/app/library");
  expect(view.deepLink).toBe("/");
  await view.close();
  expect(urlOf(await mount(await host.openEntrypoint("library")))).toBeUndefined();
});

test.each([
  ["desktop", ["/", "wrong-platform", "/"]],
  ["ios", ["wrong-platform", "/", "/"]],
  ["web", ["wrong-platform", "wrong-platform", "/"]],
  ["android", ["unsupported", "unsupported", "unsupported"]],
])("%s follows its own scheme and web links", async (platform, outcomes) => {
  const { host } = start({}, { platform });
  const follow = (prefix) =>
    host.openLink(`${prefix}plugins/garden/app/library`).then(
      ({ deepLink }) => deepLink,
      ({ code }) => code,
    );
  expect(await Promise.all(["codex://", "chatgpt://", "https://chatgpt.com/"].map(follow))).toEqual(outcomes);
});

describe("for a plugin with an id", () => {
  test("each part of a link is decoded", async () => {
    const { host } = start({ tools }, { plugin: { id: "my garden@2", marketplace: "allotment" } });
    const view = await host.openLink("codex://plugins/my%20garden%402@allotment/app/beds%2Fall");
    expect(view.tool.name).toBe("beds/all");
    const unnamed = await failure(host.openLink("codex://plugins/my%20garden%402/app/beds%2Fall"));
    expect(unnamed.code).toBe("plugin-not-found");
  });

  test.each([
    ["garden@allotment/app/library", "plugin-not-found", ["deep-link-marketplace"]],
    ["garden/app/beds/all", "invalid-value", ["deep-link-encoding"]],
    ["garden/app/library?path=/beds?sun=full", "invalid-value", ["deep-link-encoding"]],
    ["garden/app/library?path=beds", "invalid-value", ["deep-link-path"]],
    ["garden/app/library?path=%2Fbeds%23top", "invalid-value", ["deep-link-path"]],
    ["orchard/app/library", "plugin-not-found", []],
    ["garden/app/tray", "no-entrypoint", []],
  ])("%s opens nothing", async (rest, code, rules) => {
    const { host, calls } = start({ tools }, { plugin: { id: "garden" } });
    expect((await failure(host.openLink(`codex://plugins/${rest}`))).code).toBe(code);
    expect([rulesOf(host), host.views, calls]).toEqual([rules, [], []]);
  });
});
