import { profileOf } from "../../../host/src/core/registry.js";
import { createHost, memoryFiles } from "@extgen/host";
import { ExtensionError } from "@extgen/sdk/runtime";
import { InMemoryTransport } from "@modelcontextprotocol/client";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ask, formOf, listPicker, requestFor, resource } from "../chatgpt/form-support.js";
import { appTool, eras, garden, link, reply, text } from "../chatgpt/support.js";
import { connectApp } from "../support/harness.js";
import { changedAt, damage, deeplyNested, edits, json, pathsIn, runs } from "./damage.js";

const icon = { src: "https://example.com/leek.png" };
const readOnly = { annotations: { readOnlyHint: true } };
const settings = {
  schema: {
    type: "object",
    properties: {
      rows: { type: "integer", title: "Rows", minimum: 1, multipleOf: 1 },
      units: { type: "string", title: "Units", enum: ["cm"], pattern: "^c" },
    },
    required: ["rows"],
  },
  values: { rows: 1, units: "cm" },
  layout: [{ kind: "group", title: "Beds", items: [{ kind: "tool", tool: "water" }] }],
};
const option = { const: "leek", title: "Leek", "x-openai-thumbnail": icon };
const form = formOf({
  seed: { type: "string", oneOf: [option], default: "leek" },
  note: { type: "string", pattern: "^a", "x-openai-suggestions": [option] },
  beds: listPicker({
    options: [resource("north", { "openai/preview": { target: link } })],
    userOptions: { accept: [".csv"] },
  }),
});

const { server } = garden({
  info: { icons: [icon] },
  item: {
    _meta: {
      ui: { csp: { connectDomains: ["https://example.com"] }, prefersBorder: true },
      "openai/ui": { availableDisplayModes: ["inline"], preferredDisplayMode: "inline" },
    },
  },
  capabilities: {
    extensions: {
      "openai/settings": { readTool: "read", updateTool: "update" },
      "openai/mentions": { searchTool: "find" },
    },
  },
  tools: {
    ask,
    plan: { ...appTool(), ...readOnly, run: () => ({ content: [text("leek")], _meta: { mine: 1 } }) },
    read: { ...readOnly, run: () => reply(settings) },
    update: { run: () => reply({ values: settings.values }) },
    find: { ...readOnly, _meta: { ui: { visibility: ["app"] } }, run: () => reply({ items: [link] }) },
  },
});

async function editSettings(host) {
  const page = await host.openSettings();
  await page.change({ rows: 2, units: "cm" });
  await page.press("water");
  return page.values;
}

async function useTile(host) {
  const view = await host.launch("plan", { bed: 1 });
  const { call } = await connectApp(view);
  await call("find").catch((error) => expect(host.refusals.at(-1)?.message).toBe(error.message));
  await view.refresh();
}

const actions = [
  ["chatgpt-desktop", "a file", (host) => host.openFile("beds.csv")],
  ["chatgpt-desktop", "a launch", async (host) => connectApp(await host.launch("plan"))],
  ["chatgpt-desktop", "settings", editSettings],
  ["chatgpt-web", "a mention", (host) => host.mention("no").then(() => host.thread.submit())],
  ["chatgpt-web", "a form", (host, era) => host.callTool("ask", { request: requestFor(era, form) })],
  ["openwork-dashboard", "a tile", useTile],
];

/** Runs an action against the server, each of whose messages becomes those that `tamper` returns. */
async function attempt(profile, protocol, action, tamper) {
  const [hostEnd, serverEnd] = InMemoryTransport.createLinkedPair();
  const send = serverEnd.send.bind(serverEnd);
  let count = 0;
  serverEnd.send = async (message) => {
    // The official client waits out the handshake's timeout for a good one of these, and then goes on.
    if (message.method === "notifications/subscriptions/acknowledged") return send(message);
    for (const sent of tamper(JSON.parse(JSON.stringify(message)), count++)) await send(sent);
  };
  const served = serveStdio(server, { transport: serverEnd });
  const host = createHost({
    profile,
    protocol,
    server: { transport: () => hostEnd },
    timeout: 5000,
    files: memoryFiles({ "beds.csv": "leek" }),
    onForm: (shown) => (shown.check().length > 0 ? shown.decline() : shown.submit()),
  });
  try {
    await action(host, protocol);
    return "done";
  } catch (error) {
    if (!(error instanceof ExtensionError) || error.code === "timeout") throw error;
    return error.code;
  } finally {
    await Promise.all([host.close(), served.close()]);
  }
}

const bodyOf = (message) => ("result" in message ? "result" : "params");

describe.each(eras)("a %s server", (protocol) => {
  const spoken = actions.filter(([profile]) => profileOf(profile).eras.includes(protocol));
  describe.each(spoken)("on %s, during %s", (profile, _, action) => {
    const tampered = (index, change) =>
      attempt(profile, protocol, action, (message, count) => (count === index ? change(message) : [message]));

    async function record() {
      const messages = [];
      const keep = (message) => (messages.push(message), [message]);
      expect(await attempt(profile, protocol, action, keep)).toBe("done");
      return messages;
    }

    test("a damaged message ends in a result or a named error", async () => {
      const messages = await record();
      const outcomes = new Set();
      const ends = fc.asyncProperty(fc.nat(messages.length - 1), edits, async (index, edit) => {
        const body = bodyOf(messages[index]);
        const change = (message) => [{ ...message, [body]: damage(message[body], edit) }];
        outcomes.add(await tampered(index, change));
      });
      await fc.assert(ends, runs(60));
      expect(outcomes.size).toBeGreaterThan(1);
    });

    test("a stray value between messages changes nothing", async () => {
      const { length } = await record();
      const goesOn = fc.asyncProperty(fc.nat(length - 1), json, async (index, stray) => {
        expect(await tampered(index, (message) => [stray, message])).toBe("done");
      });
      await fc.assert(goesOn, runs(10));
    });

    test("deep nesting overflows no stack", async () => {
      const deep = deeplyNested();
      const places = (await record()).flatMap((message, index) =>
        pathsIn(message[bodyOf(message)]).map((path) => [index, [bodyOf(message), ...path]]),
      );
      const ends = fc.asyncProperty(fc.constantFrom(...places), async ([index, path]) => {
        await tampered(index, (message) => [changedAt(message, path, () => deep)]);
      });
      await fc.assert(ends, runs(15));
    });
  });
});
