import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { catalogue } from "../../generator/diagnostics/catalogue/index.js";
import { packagePath } from "../../generator/package-root.js";

function filesIn(folders, name = /\.ts$/) {
  return folders.flatMap((folder) =>
    readdirSync(packagePath(folder), { recursive: true, encoding: "utf8" })
      .filter((file) => name.test(file))
      .map((file) => ({ file: `${folder}/${file}`, text: readFileSync(packagePath(folder, file), "utf8") })),
  );
}
const matching = (files, pattern) => files.filter(({ text }) => pattern.test(text)).map(({ file }) => file);
const modelOf = (name) => JSON.parse(readFileSync(packagePath(`generated/sdk/models/${name}.json`), "utf8"));
const models = [modelOf("openai"), modelOf("openwork")];

describe("the generator, its layouts and the runtimes", () => {
  const generic = filesIn(
    ["generator", "templates/layout", "templates/sdk/runtime", "templates/sdk/host-runtime"],
    /\.(?:ts|hbs)$/,
  );

  test("name no vendor, and no type of one", () => {
    const types = models.flatMap((model) => model.upstream.types.map(({ name }) => name));
    expect(generic.length).toBeGreaterThan(100);
    expect(matching(generic, /openai|openwork|chatgpt|codex/i)).toEqual([]);
    expect(matching(generic, new RegExp(`\\b(?:${types.join("|")})\\b`))).toEqual([]);
  });

  test("let data flow one way", () => {
    const importsOutput = /^import .*from "(?:@extgen\/|(?:\.\.\/)+(?:generated|templates|host\/src)\/)/m;
    expect(matching(filesIn(["generator"]), importsOutput)).toEqual([]);
  });
});

describe("the diagnostics catalogue", () => {
  test("has no entry that nothing reports", () => {
    const code = filesIn(["generator"]).filter(({ file }) => !file.includes("catalogue"));
    expect(
      Object.keys(catalogue).filter((name) => !code.some(({ text }) => text.includes(`"${name}"`))),
    ).toEqual([]);
  });

  test("is what the manual lists (`vitest -u` rewrites the page)", async () => {
    const cell = (text) =>
      text.replace(/\{([a-z]+)\}/g, (_, name) => name.toUpperCase()).replace(/[|<]/g, "\\$&");
    const rows = Object.entries(catalogue).map(
      ([code, { severity, message, fix }]) =>
        `| \`${code}\` | ${severity} | ${cell(message)} | ${cell(fix)} |\n`,
    );
    const file = packagePath("docs/diagnostics.md");
    const [introduction] = readFileSync(file, "utf8").split("| Code |");
    await expect(
      `${introduction}| Code | Severity | Message | Fix |\n| --- | --- | --- | --- |\n${rows.join("")}`,
    ).toMatchFileSnapshot(file);
  });
});
