import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folderFiles, memoryFiles } from "@extgen/host";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../support/generated-host.js";
import { failure, rulesOf } from "../support/harness.js";
import { start, text } from "./support.js";

const path = "./skills/welcome/SKILL.md";
const files = memoryFiles({ [path]: "Ask for the zone." });
const naming = (onboardingSkill) => ({ name: "garden", extensions: { "com.openai": { onboardingSkill } } });
const hostOf = (plugin) => start({}, { plugin }).host;

test("setup runs the packaged skill in a new thread, or in the one that it was installed from", async () => {
  const host = hostOf({ manifest: naming(path), files });
  const first = host.thread;
  expect(await host.onboard({ duringConversation: true })).toBe(first);
  const fresh = await host.onboard();
  expect([host.threads, host.thread]).toEqual([[first, fresh], fresh]);
  const message = { from: "onboarding", skill: { path }, content: [text("Ask for the zone.")] };
  expect(host.threads.map(({ messages }) => messages)).toMatchObject([[message], [message]]);
});

test("without the plugin's files the skill is named, but not read", async () => {
  expect((await hostOf({ manifest: naming(path) }).onboard()).messages[0].skill).toEqual({
    path,
    text: undefined,
  });
});

test.each([
  [{ name: "garden" }, "no-onboarding", []],
  [naming("../other/SKILL.md"), "invalid-manifest", ["onboarding-skill"]],
  [naming("/workspace/skills/welcome/SKILL.md"), "invalid-manifest", ["onboarding-skill"]],
  [naming("./skills/gone.md"), "invalid-manifest", ["onboarding-skill"]],
  [naming(7), "invalid-manifest", ["valid-payload"]],
])("the manifest %j starts no thread", async (manifest, code, rules) => {
  const host = hostOf({ manifest, files });
  expect([(await failure(host.onboard())).code, rulesOf(host), host.threads.length]).toEqual([
    code,
    rules,
    1,
  ]);
});

test("a skill that links out of the plugin is refused", async () => {
  const folder = scratchFolder();
  onTestFinished(folder.remove);
  const root = join(folder.path, "plugin");
  mkdirSync(root);
  writeFileSync(join(folder.path, "private.md"), "private");
  symlinkSync(join(folder.path, "private.md"), join(root, "SKILL.md"));
  const host = hostOf({ manifest: naming("SKILL.md"), files: folderFiles(root) });
  expect((await failure(host.onboard())).rule).toBe("onboarding-skill");
});
