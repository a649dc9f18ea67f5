import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Reporter } from "../../generator/diagnostics/reporter.js";
import { loadOwnSpec } from "../../generator/spec/load.js";
import { build, temporaryFolder } from "./support/build.js";

const markdown = `# Shapes

~~~ts
type Either = { id: string } & ({ a: 1 } | { b: 2 });
type Flags = Record<string, boolean>;
type Nullable = { s: { id: string } | null };
interface Request {
  // accepts */*
  accept: string;
  /** @multipleOf 0.05 */
  price?: number;
}
~~~
`;
const file = join(temporaryFolder(), "shapes.md");
writeFileSync(file, markdown);
const { exports, bundle } = build(loadOwnSpec(file, new Reporter(), { name: "acme" }).model);

const cases = [
  ["Either", '{"id":"x","b":2}', true],
  ["Either", '{"id":"x"}', false],
  ["Either", '{"a":1}', false],
  ["Flags", '{"x":true,"__proto__":false}', true],
  ["Flags", '{"x":1}', false],
  ["Flags", "[]", false],
  ["Flags", '{"__proto__":3}', false],
  ["Nullable", '{"s":null}', true],
  ["Nullable", "{}", false],
  ["Request", '{"accept":"*/*","price":4.35}', true],
  ["Request", '{"accept":"*/*","price":4.36}', false],
];

test.each(cases)("%s of %s is %s", (type, json, valid) => {
  expect(exports[`is${type}`](JSON.parse(json))).toBe(valid);
});

test("the verdicts are the same where eval and __proto__ are forbidden", () => {
  const script = `const validators = require(${JSON.stringify(bundle)});
    console.log(JSON.stringify(${JSON.stringify(cases)}.map(([type, json]) => validators["is" + type](JSON.parse(json)))));`;
  const flags = ["--disallow-code-generation-from-strings", "--disable-proto=throw"];
  const output = execFileSync(process.execPath, [...flags, "-e", script], { encoding: "utf8" });
  expect(JSON.parse(output)).toEqual(cases.map(([, , valid]) => valid));
});
