import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createHost, loadSpecs } from "@extgen/host";
import { openaiSpec } from "@extgen/sdk/host";
import { buildSync } from "esbuild";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { generatePackage, root, scratchFolder } from "./support/generated-host.js";
import { anything, connectApp, failure, rulesOf, startHost } from "./support/harness.js";
import { tallyServer } from "./support/server.js";

const folder = scratchFolder();
const notes = join(folder.path, "notes");
let specs;
beforeAll(async () => {
  await generatePackage(notes, join(root, "examples/notes-spec/notes.md"));
  specs = await loadSpecs([notes]);
});
afterAll(folder.remove);

const nameIn = (table) => Object.keys(table)[0];
const searchable = (found) =>
  tallyServer({
    setup: ({ mcp, tool }) => {
      mcp.server.registerCapabilities({ extensions: { "notebook/search": { findTool: "find" } } });
      tool("find", {}, () => ({ content: [], structuredContent: found }));
    },
  }).server;

async function open(options = {}, server = tallyServer().server) {
  const host = startHost("standard", server, { specs, ...options });
  const view = await host.launch("show");
  const { app } = await connectApp(view);
  return {
    host,
    view,
    app,
    save: (params) => app.request({ method: "notebook/notes/save", params }, anything),
  };
}

describe("a loaded spec", () => {
  test("is advertised, and its requests are validated and handled", async () => {
    const handlers = { [nameIn(specs[0].receives)]: ({ text }) => ({ outcome: "saved", id: text }) };
    const { host, app, save } = await open({ handlers });
    expect(app.getHostCapabilities().experimental).toEqual({ "notebook/notes": {} });
    expect(await save({ text: "boots" })).toEqual({ outcome: "saved", id: "boots" });
    expect((await failure(save({ text: " " }))).code).toBe(-32602);
    expect(rulesOf(host)).toEqual(["valid-payload"]);
  });

  test("doesn't blame the App for what a handler returns", async () => {
    const { host, save } = await open({
      handlers: { [nameIn(specs[0].receives)]: () => ({ outcome: "lost" }) },
    });
    expect((await failure(save({ text: "boots" }))).code).toBe(-32603);
    expect(host.violations).toEqual([]);
    expect(host.refusals).toMatchObject([
      { code: "invalid-result", fix: expect.stringContaining("handler") },
    ]);
  });

  test.each(["chatgpt-web", "openwork-chat"])(
    "is ignored by %s, with its handlers and keys",
    async (profile) => {
      const options = {
        specs,
        handlers: { [nameIn(specs[0].receives)]: () => ({}) },
        disable: ["notebook/notes"],
      };
      const view = await startHost(profile, tallyServer().server, options).launch("show");
      const { app } = await connectApp(view);
      expect((await failure(app.request({ method: "notebook/notes/save" }, anything))).code).toBe(-32601);
    },
  );

  test("has its keys checked in the context of every view", async () => {
    const hostContext = { "notebook/page": { title: 1 } };
    const refusal = { code: "invalid-options", message: expect.stringContaining("notebook/page") };
    expect(await failure(open({ hostContext }))).toMatchObject(refusal);
    const { host, view } = await open();
    expect(await failure(host.updateContext(hostContext))).toMatchObject(refusal);
    expect(view.context).not.toHaveProperty(["notebook/page"]);
  });

  test("can be switched off", async () => {
    const { host, app, save } = await open({ disable: ["notebook/notes"] });
    expect(app.getHostCapabilities().experimental).toBeUndefined();
    expect((await failure(save({ text: "boots" }))).code).toBe(-32601);
    expect(rulesOf(host)).toEqual(["capability-required"]);
  });

  test("sets its keys of the host context, checked", async () => {
    const { view, app } = await open();
    await view.set.page({ title: "Field trip" });
    await view.ready();
    expect(app.getHostContext()["notebook/page"]).toEqual({ title: "Field trip" });
    expect((await failure(view.set.page({ title: 1 }))).code).toBe("invalid-value");
    expect(specs[0].schemas.page.$defs.Page.required).toEqual(["title"]);
  });

  test("calls its tool roles, and checks what they return", async () => {
    const find = (found) =>
      startHost("standard", searchable(found), { specs }).send[nameIn(specs[0].sends)]({ query: "a" });
    expect(await find({ notes: [] })).toEqual({ notes: [] });
    expect((await failure(find({ notes: 1 }))).code).toBe("invalid-result");
  });

  test("has its slots judged as they pass", async () => {
    const labelled = (label) =>
      tallyServer({ setup: ({ tool }) => tool("x", { _meta: { "notebook/label": label } }, () => {}) });
    expect((await open({}, labelled("Weather").server)).host.violations).toEqual([]);
    expect((await open({}, labelled("").server)).host.violations).toMatchObject([
      {
        rule: "valid-payload",
        party: "server",
        subject: "x",
        message: expect.stringContaining("notebook/label"),
      },
    ]);
  });

  test("that extends a method of MCP Apps checks it and keeps its behaviour", async () => {
    const { host, app } = await open({ specs: [openaiSpec] });
    const message = { role: "user", content: [{ type: "text", text: "hi" }] };
    await app.sendMessage(message);
    expect(
      (await failure(app.sendMessage({ ...message, _meta: { "openai/message": { send: 1 } } }))).code,
    ).toBe(-32602);
    expect(host.messages).toHaveLength(1);
  });
});

describe("loading", () => {
  const copy = (name) => {
    cpSync(join(notes, "sdk"), join(folder.path, name), { recursive: true });
    return join(folder.path, name);
  };

  test("takes an installed package, which has only its build", async () => {
    const installed = copy("installed");
    const entryPoints = [join(installed, "src/notes/host-spec.ts")];
    buildSync({
      entryPoints,
      bundle: true,
      format: "esm",
      outfile: join(installed, "dist/notes/host-spec.js"),
    });
    rmSync(join(installed, "src"), { recursive: true });
    expect(await loadSpecs([installed])).toMatchObject([{ name: "notes" }]);
  });

  test("takes JSON with a byte order mark, and names a file that is cut short", async () => {
    const edited = copy("edited");
    const model = join(edited, "models/notes.json");
    writeFileSync(model, `\uFEFF${readFileSync(model, "utf8")}`);
    expect(await loadSpecs([edited])).toHaveLength(1);
    writeFileSync(model, "{");
    expect((await failure(loadSpecs([edited]))).message).toContain("notes.json can't be read as JSON");
  });

  test("says what to do about a folder with no package, or an older one", async () => {
    mkdirSync(join(folder.path, "empty"));
    expect((await failure(loadSpecs([join(folder.path, "empty")]))).message).toContain(
      "extgen generate --out",
    );
    const older = copy("older");
    rmSync(join(older, "src/notes/host-spec.ts"));
    expect((await failure(loadSpecs([older]))).message).toContain("Generate it again");
  });

  test("refuses what is no spec, and a name that two specs have", () => {
    const create = (given) => () =>
      createHost({ profile: "standard", server: tallyServer().server, specs: given });
    expect(create([notes])).toThrow("loadSpecs");
    expect(create([...specs, { ...specs[0], name: "other" }])).toThrow("both have");
    expect(create([...specs, ...specs])).toThrow("notes is given twice");
  });

  test("refuses a folder that is not in a list", async () => {
    expect(await failure(loadSpecs(notes))).toMatchObject({ code: "invalid-options" });
  });
});
