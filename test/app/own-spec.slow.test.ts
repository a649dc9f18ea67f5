// @vitest-environment happy-dom
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { act, renderHook } from "@testing-library/react";
import { createElement } from "react";
import { expect, it } from "vitest";
import model from "../../generated/sdk/models/mcp-apps.json";
import { Reporter } from "../../generator/diagnostics/reporter.js";
import { emitOutput } from "../../generator/output/emit-output.js";
import { packagePath } from "../../generator/package-root.js";
import { loadOwnSpec } from "../../generator/spec/load.js";
import { typeErrorsIn, typeScriptProject } from "../docs/support.js";
import { connected, ownConnections } from "./harness.js";

globalThis.IS_REACT_ACT_ENVIRONMENT = true;

const notes = (name) => loadOwnSpec(packagePath("examples/notes-spec/notes.md"), new Reporter(), { name });

/** Generates a package, checks that its two entry points for Apps compile, and loads them. */
async function generated(specs) {
  const folder = typeScriptProject();
  for (const [path, text] of Object.values(await emitOutput(specs)).flatMap((files) => [...files])) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  writeFileSync(join(folder, "main.ts"), 'import "./sdk/src/react/index.js";');
  expect(typeErrorsIn(folder)).toEqual([]);
  const [sdk, hooks] = await Promise.all(
    ["app", "react"].map((it) => import(join(folder, "sdk/src", it, "index.ts"))),
  );
  const mount = (app, hook) =>
    renderHook(hook, { wrapper: ({ children }) => createElement(hooks.AppProvider, { app }, children) });
  return { sdk, hooks, mount };
}

it.each([
  ["notes", "notes"],
  ["mcp-apps", "mcpApps"],
])(
  "connects an App and gives it hooks, in the package of someone's own spec called %s",
  async (name, member) => {
    const { sdk, hooks, mount } = await generated([notes(name)]);
    const { ext, notify, sent } = await connected(ownConnections[0], {
      sdk,
      capabilities: { openLinks: {}, experimental: { "notebook/notes": {} } },
      context: { "notebook/page": { title: "Field trip" } },
      answers: { "ui/open-link": () => ({}), "notebook/notes/save": () => ({ outcome: "saved", id: "n1" }) },
    });
    await ext.openLink({ url: "https://example.com" });
    expect(await ext[member].notesSave({ text: "Boots" })).toEqual({ outcome: "saved", id: "n1" });
    expect([sent.length, ext.supports("notes"), ext.openai]).toEqual([2, true, undefined]);

    const { result } = mount(ext, hooks.usePage);
    expect(result.current).toEqual({ title: "Field trip" });
    await act(() => notify("ui/notifications/host-context-changed", { "notebook/page": { title: "Home" } }));
    expect(result.current).toEqual({ title: "Home" });
  },
);

it("gives the client a method that a new version of MCP Apps adds", async () => {
  const openLink = model.operations.find(({ name }) => name === "openLink");
  const share = { ...openLink, id: "ui/share", method: "ui/share", name: "share" };
  const next = { model: { ...model, operations: [...model.operations, share] }, config: { standard: true } };
  const { sdk } = await generated([next]);
  const host = { sdk, capabilities: { openLinks: {} }, answers: { "ui/share": () => ({}) } };
  const { ext, sent } = await connected(ownConnections[0], host);
  await expect(ext.share({})).rejects.toMatchObject({ code: "invalid-params" });
  await ext.share({ url: "https://example.com" });
  expect(sent).toEqual([{ method: "ui/share", params: { url: "https://example.com" } }]);
});
