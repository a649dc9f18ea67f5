import { join } from "node:path";
import { slots } from "@extgen/sdk/openai";
import { readSlot } from "@extgen/sdk/runtime";
import { lintPlugin, openai, openedFile, resolveBeside } from "@extgen/sdk/server";
import { describe, expect, test } from "vitest";
import { scratch } from "../support/scratch.js";
import { connect, eras, json, newServer, serverWith, textOf, valueOf } from "./support/connect.js";

const tree = () =>
  scratch({
    "plan/beds.csv": "",
    "plan/..notes": "",
    "plan/img/a.png": "",
    "plan/near": { link: "img" },
    "plan/far": { link: "../plan-private" },
    "plan/far.txt": { link: "../plan-private/key.txt" },
    "plan/dangling": { link: "../plan-private/new.txt" },
    "plan/loop": { link: "loop" },
    "plan-private/key.txt": "",
    alias: { link: "plan" },
  });

test.each([
  ["img/a.png", "plan/img/a.png"],
  ["img/../..notes", "plan/..notes"],
  ["near/a.png", "plan/img/a.png"],
  ["near/new/b.png", "plan/img/new/b.png"],
  [".", "plan"],
])("%s is beside the file, even through a linked folder", async (relative, real) => {
  const root = tree();
  expect(await resolveBeside(join(root, "alias/beds.csv"), relative)).toBe(join(root, real));
});

test.each([
  "..",
  "../plan-private/key.txt",
  "far/key.txt",
  "far/new.txt",
  "far.txt",
  "dangling",
  "dangling/x",
  "loop",
  "a\0b",
])("%j is refused", async (relative) => {
  await expect(resolveBeside(join(tree(), "plan/beds.csv"), relative)).rejects.toMatchObject({
    code: "path-refused",
  });
});

test("an absolute path is refused, even inside the folder", async () => {
  const file = join(tree(), "plan/beds.csv");
  await expect(resolveBeside(file, file)).rejects.toThrow("not relative");
});

test("a refusal tells nothing of what is outside", async () => {
  const root = tree();
  const reason = (name) =>
    resolveBeside(join(root, "plan/beds.csv"), name).catch(({ message }) => message.replace(name, ""));
  expect(await reason("far/key.txt/x")).toBe(await reason("far/none.txt/x"));
});

async function opener(options, connection) {
  const locate = async (ctx) => {
    const file = await openedFile(ctx, options);
    return file ? [file.path, await file.resolve("img")] : "none";
  };
  const server = serverWith((ext) =>
    ext.registerAppTool("t", {}, async (_args, ctx) => json(await locate(ctx).catch((error) => error.code))),
  );
  const { call } = await connect(server, connection);
  return async (path) => valueOf(await call("t", {}, path ? { _meta: { "openai/resource": { path } } } : {}));
}

test.each(eras)("a %s tool call carries the opened file", async (era) => {
  const root = tree();
  const open = await opener({}, { era });
  expect(await open(join(root, "plan/beds.csv"))).toEqual([
    join(root, "plan/beds.csv"),
    join(root, "plan/img"),
  ]);
  expect(await open()).toBe("none");
  expect(await open("beds.csv")).toBe("invalid-params");
});

describe.each(eras)("the other routes to the opened file, %s", (era) => {
  const _meta = { "openai/resource": { path: "/etc/hosts" } };
  const routes = (server) => {
    server.registerTool("read", {}, (ctx) => json(openai.read.openedFile(ctx.mcpReq) ?? "none"));
    server.registerTool("slot", {}, (ctx) => json(readSlot(slots.openedFile, ctx.mcpReq) ?? "none"));
    return server;
  };
  const extended = serverWith((_ext, server) => routes(server));

  test.each([extended, () => routes(newServer())])("refuse it over HTTP: %#", async (server) => {
    const { call } = await connect(server, { era, via: "http" });
    for (const name of ["read", "slot"]) {
      expect(textOf(await call(name, {}, { _meta }))).toContain("over HTTP");
      expect(valueOf(await call(name))).toBe("none");
    }
  });

  test("give it to a local client", async () => {
    const { call } = await connect(extended, { era });
    for (const name of ["read", "slot"])
      expect(valueOf(await call(name, {}, { _meta })).path).toBe("/etc/hosts");
  });
});

test("over HTTP a path is believed only inside the named folders", async () => {
  const root = tree();
  expect(await (await opener({}, { via: "http" }))(join(root, "plan/beds.csv"))).toBe("path-refused");
  const open = await opener({ within: [join(root, "alias")] }, { via: "http" });
  expect(await open(join(root, "plan/beds.csv"))).toHaveLength(2);
  for (const path of [
    "plan-private/key.txt",
    "plan/far.txt",
    "plan/../plan-private/key.txt",
    "plan",
    "plan/dangling",
  ]) {
    expect(await open(`${root}/${path}`), path).toBe("path-refused");
  }
});

test.each([["/no/such/folder"], [""], [undefined], "/"].map((within) => ({ within })))(
  "within: $within is the author's mistake, and opens nothing",
  async (options) => {
    const open = await opener(options, { via: "http" });
    expect(await open(join(tree(), "plan/beds.csv"))).toBe("invalid-declaration");
  },
);

test.each([
  ["./img/a.png", undefined],
  ["near/a.png", undefined],
  [undefined, undefined],
  ["./gone.md", "doesn't exist"],
  ["img", "not a file"],
  ["far.txt", "outside"],
  ["../plan-private/key.txt", "outside"],
])("the onboarding skill %s: %s", async (onboardingSkill, fault) => {
  const findings = await lintPlugin(join(tree(), "alias"), {
    extensions: { "com.openai": { onboardingSkill } },
  });
  expect(findings).toMatchObject(
    fault ? [{ rule: "onboarding-skill", message: expect.stringContaining(fault) }] : [],
  );
});
