import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../generator/package-root.js";
import { codeBlocksOf } from "../../scripts/support/manual.js";
import { generatePackage, run } from "../host/support/generated-host.js";
import { projectWith } from "../support/project.js";
import { scratch } from "../support/scratch.js";

const read = (file) => readFileSync(packagePath(file), "utf8");
const blockOf = (page, language) => codeBlocksOf(read(page)).find(({ lang }) => lang === language).value;

test.each(["README.md", "docs/outlines.md"])(
  "the extension that %s adds to spec.md is called from the client to the stub",
  async (page) => {
    const folder = scratch({
      "package.json": '{ "type": "module" }',
      "timers.ts": blockOf("docs/outlines.md", "js"),
    });
    projectWith(folder, { "openai/spec.md": (text) => `${text}\n${blockOf(page, "md")}\n` });
    symlinkSync(packagePath("node_modules"), join(folder, "node_modules"), "junction");
    const { stdout } = await generatePackage(join(folder, "generated"), "--project", folder);
    expect(stdout).not.toContain("warning");
    writeFileSync(join(folder, "tsconfig.json"), read("tsconfig.json"));
    const called = await run(
      "node_modules/tsx/dist/cli.mjs",
      "--tsconfig",
      join(folder, "tsconfig.json"),
      join(folder, "timers.ts"),
    );
    expect(called.stdout.replace(/\p{Cc}\[\d+m/gu, "")).toBe("{ id: 'timer-90' }\n");
  },
);

test("the extension that the architecture follows is as spec.md has it", () => {
  expect(read("spec/openai/spec.md")).toContain(blockOf("docs/architecture.md", "md"));
});
