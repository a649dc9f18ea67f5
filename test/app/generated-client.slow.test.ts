import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { commonMembers } from "../../generator/emit/client/app-entry.js";
import { commonHooks } from "../../generator/emit/client/hooks.js";
import { ownStandard } from "../../generator/emit/client/own-standard.js";
import { emitClient } from "../../generator/emit/client/index.js";
import { emitDescriptors } from "../../generator/emit/descriptors/index.js";
import { emitTypes } from "../../generator/emit/types/index.js";
import { emitValidators } from "../../generator/emit/validators/index.js";
import { packagePath } from "../../generator/package-root.js";
import { compileErrors } from "./compile.js";
import { collect, connected as connectedTo, settle, ways } from "./harness.js";
import { acme, modelOf } from "./made-up-spec.js";

const specs = [acme, modelOf("tool-input"), modelOf("2fa")].map((model) => ({
  model,
  config: { formatVersion: 1 },
}));
const capabilities = { serverTools: {}, experimental: { "acme/timersCapability": { searchTool: "find" } } };
let folder;
let sdk;

beforeAll(async () => {
  mkdirSync(packagePath(".cache"), { recursive: true });
  folder = mkdtempSync(packagePath(".cache", "client-"));
  for (const emit of [emitDescriptors, emitTypes, emitValidators, emitClient]) {
    for (const [path, text] of await emit(specs)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
  }
  for (const copied of ["runtime", "app-runtime", "react-runtime"])
    cpSync(packagePath("templates/sdk", copied), join(folder, "sdk/src", copied), { recursive: true });
  sdk = await import(join(folder, "sdk/src/app/index.ts"));
});
afterAll(() => rmSync(folder, { recursive: true }));

async function connected(way, host = {}) {
  const both = await connectedTo(way, { capabilities, sdk, ...host });
  return { ...both, acme: both.ext.acme };
}

it("compiles under strict settings, with types that catch mistakes", () => {
  const usage = `
    import type { ExtendedApp } from "./sdk/src/app/index.js";
    import { useRemaining } from "./sdk/src/react/index.js";
    declare const ext: ExtendedApp;
    export const seconds: number | undefined = useRemaining()?.seconds;
    // @ts-expect-error
    useRemaining()?.minutes;
    export const id: string = (await ext.acme.start({ seconds: 1 })).id;
    await ext.acme.features2();
    // @ts-expect-error
    await ext.acme.start({ seconds: "1" });
    // @ts-expect-error
    ext.acme.onConfirm(() => ({ id: 1 }));
    // @ts-expect-error
    ext.supports("stopwatches");`;
  writeFileSync(join(folder, "usage.ts"), usage);
  expect(compileErrors(folder, "usage.ts")).toBe("");
});

// Under nodenext, the types of 1.7.5 decay to `any`.
it("takes an App of 1.7.5", () => {
  const usage = `
    import type { App } from "ext-apps-v1";
    import { extendApp } from "./sdk/src/app/index.js";
    declare const app: App;
    extendApp(app);
    // @ts-expect-error
    app.request(1, 2);`;
  writeFileSync(join(folder, "v1.ts"), usage);
  expect(compileErrors(folder, "v1.ts", "preserve")).toBe("");
});

it("has a distinct member for all that an app may do, and for nothing else", async () => {
  const { ext } = await connected(ways[0]);
  expect(Object.keys(ext).slice(-3)).toEqual(["acme", "toolInput2", "2fa"]);
  expect(Object.keys(ext.acme).join(" ")).toBe(
    "features start snooze onRing then2 features2 sync lookup search onRing2 onConfirm onSync timersCapability remaining readElapsed withElapsed",
  );
});

it("reserves the name of each hand-written member and hook", async () => {
  const { ext } = await connected(ways[0]);
  const generated = (await ownStandard()).members.map(({ name }) => name);
  expect(Object.keys(ext).slice(0, -3).sort()).toEqual([...commonMembers, ...generated].sort());
  const hooks = await import(join(folder, "sdk/src/react/index.ts"));
  expect(Object.keys(hooks).sort()).toEqual(["AppProvider", ...commonHooks, "useRemaining"].sort());
});

describe.each(ways)("a generated client through $way", (way) => {
  it("gates and validates what it sends, and validates the answer", async () => {
    const answers = { "acme/start": ({ seconds }) => ({ id: seconds ? "t1" : 1, extra: true }) };
    const { ext, acme, sent } = await connected(way, { answers });
    expect([ext.supports("timers"), ext.supports("alarms"), acme.timersCapability()]).toEqual([
      true,
      undefined,
      { searchTool: "find" },
    ]);
    await acme.snooze({ seconds: 5 });
    await expect(acme.snooze({ seconds: -1 })).rejects.toMatchObject({ code: "invalid-params" });
    expect(sent).toEqual([{ method: "acme/snooze", params: { seconds: 5 } }]);
    expect(await acme.start({ seconds: 1 })).toEqual({ id: "t1", extra: true });
    await expect(acme.start({ seconds: 0 })).rejects.toMatchObject({ code: "invalid-result" });

    const bare = await connected(way, { capabilities: {}, answers });
    await expect(bare.acme.start({ seconds: 1 })).rejects.toMatchObject({ code: "unsupported" });
    expect([bare.sent, bare.ext.supports("alarms")]).toEqual([[], false]);
  });

  it("calls a tool role by the name that it is given, or that the host advertises", async () => {
    const answers = {
      "tools/call": ({ name }) => ({ content: [], structuredContent: { id: name }, isError: name === "bad" }),
    };
    const { acme } = await connected(way, { answers });
    expect([await acme.lookup("mine", { seconds: 1 }), await acme.search({ seconds: 1 })]).toEqual([
      { id: "mine" },
      { id: "find" },
    ]);
    await expect(acme.lookup("bad", { seconds: 1 })).rejects.toMatchObject({ code: "request-failed" });
  });

  it("hands valid notifications to a handler until it is removed", async () => {
    const { acme, notify, errors } = await connected(way);
    const rung = [];
    const remove = acme.onRing2((params) => void rung.push(params));
    await notify("acme/ring", { seconds: 1 });
    await notify("acme/ring", {});
    remove();
    await notify("acme/ring", { seconds: 2 });
    expect(rung).toEqual([{ seconds: 1 }]);
    expect(errors).toMatchObject([{ code: "invalid-params" }]);
  });

  it("answers requests, checked both ways", async () => {
    const { acme, ask, errors } = await connected(way);
    const remove = acme.onSync(() => ({ id: "synced" }));
    expect(await ask("acme/sync", { seconds: 1 })).toEqual({ id: "synced" });
    remove();
    await expect(ask("acme/sync", { seconds: 1 })).rejects.toMatchObject({ code: -32601 });

    acme.onConfirm(({ seconds }) => ({ id: seconds ? "ok" : 0 }));
    expect(await ask("acme/confirm", { seconds: 1 })).toEqual({ id: "ok" });
    await expect(ask("acme/confirm", {})).rejects.toMatchObject({ code: -32602 });
    await expect(ask("acme/confirm", { seconds: 0 })).rejects.toMatchObject({ code: -32603 });
    expect(errors).toMatchObject([{ code: "invalid-result" }]);
  });

  it("reads and builds slots", async () => {
    const { acme, bridge } = await connected(way, { context: { "acme/remaining": { seconds: 9 } } });
    const seen = collect(acme.remaining);
    await bridge.sendHostContextChange({ "acme/remaining": { seconds: 8 } });
    await settle();
    expect(seen).toEqual([{ seconds: 9 }, { seconds: 8 }]);
    expect(acme.readElapsed(acme.withElapsed({}, { seconds: 1 }))).toEqual({ seconds: 1 });
    expect(() => acme.withElapsed({}, { seconds: 0.5 })).toThrow("acme/elapsed");
  });
});
