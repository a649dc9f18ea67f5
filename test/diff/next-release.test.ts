import { describe, expect, test } from "vitest";
import { diffSpecs } from "../../generator/diff/index.js";
import { json, ts } from "../support/spec-text.js";
import { brief, extractOf } from "./support/facts.js";

const page = (body) => extractOf(`# Acme\n\n## Pins\n\nPins mark a place.\n\n${body}`);
const diff = (old, next) => diffSpecs(page(old), page(next));
const pin = (members) => ts(`/** A tool's _meta["acme/pin"]. */\ninterface Pin { ${members} }`);

test.each([
  ["The MCP Server tool receives `Seed` as its arguments.", "[server]"],
  ["The server receives `Seed`. The App receives the same `Seed`.", "[app,server]"],
  ["Servers return a `Seed`.", "[host]"],
  ["Hosts use `Seed` to draw an app.", "[app,server,host]"],
])("where %j, a wider type breaks %s", (prose, victims) => {
  const [old, next] = ["a: string", "a?: string"].map((field) => prose + ts(`interface Seed { ${field} }`));
  expect(brief(diff(old, next))).toEqual([`breaking changed Seed.a ${victims}`]);
});

describe("a renamed field", () => {
  test.each([
    ["url: string; n: number", "path: string; n: number", "url"],
    ["ifMatch?: string; n: number", "n: number; ifTag?: string", "ifMatch"],
    ["\n/** Must be unique. */\nid?: string", "\n/** Must be unique. */\nkey?: string", "id"],
  ])("is one finding from %j to %j", (old, next, name) => {
    const changes = diff(pin(old), pin(next));
    expect(brief(changes)).toEqual([`breaking renamed Pin.${name} [server,host,imports]`]);
    expect(changes[0].witness).toBeDefined();
  });

  test.each([
    ["a: string", "b: number"],
    ["a?: string", "b: string"],
    ["title?: string; n: number", "n: number; icon?: string"],
    ["a: string; b: string", "c: string; d: string"],
  ])("is not guessed from %j to %j", (old, next) => {
    expect(new Set(diff(pin(old), pin(next)).map(({ kind }) => kind))).toEqual(new Set(["added", "removed"]));
  });
});

test("a tag that gains a value stays in its alternative", () => {
  const [old, next] = ['"b"', '"b" | "c"'].map((tag) =>
    pin(`to: { at: "a"; n?: 1 | 2 } | { at?: ${tag}; n?: 1 | 2 }`),
  );
  expect(diff(old, next)).toMatchObject([
    { subject: "Pin.to.at", message: expect.stringMatching(/^Now also allows `"c"`/) },
  ]);
});

test("a declared alternative breaks the readers of a key that only examples show", () => {
  const kind = (name) =>
    `### ${name}\n${ts(`interface ${name} { type: "${name}" }`)}${json({ name: "t", inputSchema: {}, _meta: { "acme/ui": { at: [{ type: name }] } } })}`;
  expect(brief(diff(kind("A"), kind("A") + kind("B")))).toEqual([
    'breaking changed tool _meta["acme/ui"].at[] [host]',
    "compatible added B []",
  ]);
});

test("a bound in prose narrows the field that it is about, for review", () => {
  const [old, next] = [9, 5].map((most) => `\`rank\` MUST be between 1 and ${most}.${pin("rank: number")}`);
  expect(diff(old, next)[0]).toMatchObject({ severity: "review", subject: "Pin.rank", breaks: ["server"] });
});

test("the sentence that presents a new key goes with it, and a rule about it does not", () => {
  const sentence = 'Servers MAY set `_meta["acme/tint"]` to a string on a tool.';
  const changes = diff("", `${sentence} Hosts MUST honour \`acme/tint\`.`);
  expect(brief(changes)).toEqual(["review added Pins [host]", 'compatible added tool _meta["acme/tint"] []']);
  expect(changes[1].sentences).toEqual({ new: [sentence] });
});

test("a section that comes whole has a finding for each keyword and one for the rest", () => {
  const section =
    "## Clocks\n\nHosts MUST show the hour. Apps MUST tick. Clocks are round. The face defaults to white.";
  expect(diff("", section)).toMatchObject([
    { message: "2 MUSTs added.", breaks: ["app", "host"] },
    { message: "2 statements added." },
  ]);
});

test.each([
  ["Hosts MUST show `link` first.", 1],
  ["Hosts MUST show `link` last.", 2],
  ["Hosts SHOULD show `link` first.", 2],
  ["Hosts MUST show `title` first.", 2],
])("after a rename, %j makes %i findings", (sentence, count) => {
  expect(
    diff(`Hosts MUST show \`url\` first.${pin("url: string")}`, sentence + pin("link: string")),
  ).toHaveLength(count);
});
