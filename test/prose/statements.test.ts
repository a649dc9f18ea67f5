import { describe, expect, it } from "vitest";
import { quantitiesOf } from "../../generator/text/quantities.js";
import { readProse, sample } from "../markdown/support.js";

const head = "# T\n\n| F | Web | iOS | Android |\n| - | - | - | - |\n| a | Yes | No | No |\n\n## Timers\n\n";
const read = (text) => readProse(head + text).statements;
const texts = (text) => read(text).map((statement) => statement.text);
const first = (text) => read(text)[0];

describe("sentences", () => {
  it("end at a full stop, and not in code, a version or an abbreviation", () => {
    expect(texts('Use `a. B` (e.g. SVG) in 1.2. It starts with "." Always. iOS differs! `x` too.')).toEqual([
      "Use `a. B` (e.g. SVG) in 1.2.",
      'It starts with "." Always.',
      "iOS differs!",
      "`x` too.",
    ]);
  });

  it("leave out captions, images, labels and a site's boilerplate", () => {
    const text =
      "> ## Index\n> Fetch it.\n\n# T\n\n![A](a.png)\n\nOptions:\n\n- One holds.\n\nApp `init` result:\n\n```json\n{}\n```\n\nWas this page helpful?";
    expect(readProse(text).statements.map((statement) => statement.text)).toEqual(["One holds."]);
  });

  it.each(["Hosts MUST send this:", "Apps call `x/y` like so:"])("keep %s above an example", (line) => {
    expect(texts(`${line}\n\n\`\`\`json\n{}\n\`\`\``)).toEqual([line]);
  });

  it("take a subject, a keyword or a platform from the items above them", () => {
    expect(read("- `label`\n  - MUST be short.\n  - Is shown in `bold`.")).toMatchObject([
      { text: "`label` MUST be short.", spans: ["label"], level: "must" },
      { spans: ["bold", "label"] },
    ]);
    expect(read("Host behavior:\n\n- SHOULD wait.")).toMatchObject([
      { text: "Host SHOULD wait.", actor: "host" },
    ]);
    expect(read("Servers MUST NOT:\n\n- sleep\n- snore")).toMatchObject([
      { text: "Servers MUST NOT sleep", level: "must-not", actor: "server" },
      { text: "Servers MUST NOT snore" },
    ]);
    expect(
      read("- On Web:\n  - Timers pause.\n    - They resume.\n- Timers ring.").map(
        ({ platforms }) => platforms,
      ),
    ).toEqual([["web"], ["web"], undefined]);
  });
});

it.each([
  ["Apps MAY NOT wait.", "must-not"],
  ["Apps **MUST** *NOT* wait.", "must-not"],
  ["Apps MAY wait, and SHALL say so.", "must"],
  ["Apps MUST wait and MUST NOT poll.", "must"],
  ["Polling is NOT RECOMMENDED.", "should-not"],
  ["The label is OPTIONAL.", "may"],
  ["The label is NOT REQUIRED.", "may"],
  ["Apps must wait for `MUST`.", undefined],
  ['The words "MUST NOT", "NOT RECOMMENDED" and "MAY" are special.', undefined],
  ["### Requirements\n\nThe label is short.", "must"],
  ["### Icon requirements\n\nIcons SHOULD be square.", "should"],
])("the level of %j is %s", (text, level) => {
  expect(first(text).level).toBe(level);
});

it.each([
  ["MCP Apps receive a tick.", "app"],
  ["If the app sleeps, the server MUST wake it.", "server"],
  ["If the host is busy, it MAY wait.", "host"],
  ["Servers that ring, such as alarms, MUST say so.", "server"],
  ["Alarm tools MUST be read-only.", "server"],
  ["App tools MUST end with the app.", "app"],
  ["Calling a tool twice MUST fail.", undefined],
  ["Plugins MAY ship a sound.", "plugin"],
  ["Nimbus Desk sleeps. QuillPad ignores it. QuillPad will also call back.", "host"],
  ["Within Quill all is calm. Quill renders a clock.", "host"],
  ["Nothing renders a clock.", undefined],
  ["Server icons are square.", undefined],
  ["Timers let apps wait.", undefined],
  ["Build an app that waits.", undefined],
])("the actor of %j is %s", (text, actor) => {
  expect(read(text).at(-1).actor).toBe(actor);
});

it.each([
  ["On iOS and Android: timers pause.", ["android", "ios"]],
  ["**Web only:** timers pause.", ["web"]],
  ["On mobile, timers pause.", ["android", "ios"]],
  ["Timers pause on iOS.", ["ios"]],
  ["### On Web\n\nTimers pause.", ["web"]],
  ["Timers pause except on iOS.", undefined],
  ["On failure: timers pause.", undefined],
])("%j is limited to %j", (text, platforms) => {
  expect(first(text).platforms).toEqual(platforms);
});

it.each([
  ["**Deprecated:** `a` still works. Send `b` instead.", [true, undefined]],
  ["> **Deprecation notice:** `a` still works.", [true]],
  ["> [!WARNING]\n> `a` is deprecated.", [true]],
  ["**Deprecated**\n\n`a` still works.\n\n`b` works.", [true, undefined]],
  ["`a` is not deprecated.", [undefined]],
])("deprecation in %j", (text, flags) => {
  expect(read(text).map(({ deprecation }) => deprecation)).toEqual(flags);
});

it.each([
  ["At most **768 KiB**, or 1.5MB.", "786432 bytes,1500000 bytes"],
  ["A 1,500-millisecond grant lasts 30 minutes.", "1500 milliseconds,1800000 milliseconds"],
  ["Up to three, exactly one, and 16 each, but one of them.", "3,1,16"],
  ["A 20x24px box.", "20,24 pixels"],
  ["UTF-8, base64, 1.7.5, 2026-01-26 and `42`.", ""],
])("the quantities of %j", (text, expected) => {
  expect(
    quantitiesOf(first(text))
      .map(({ value, unit = "" }) => `${value} ${unit}`.trim())
      .join(),
  ).toBe(expected);
});

describe("ids and fingerprints", () => {
  it("are short and readable", () => {
    expect(readProse(sample).statements.map(({ id }) => id)).toEqual(
      expect.arrayContaining(["timers/start", "timers/label", "badges/tone"]),
    );
  });

  it("do not depend on the order of sentences with one subject", () => {
    const lines = ["- `label` is short.", "- `label` is unique."];
    expect(read(lines.join("\n")).map(({ id }) => id)).toEqual(["timers/label-short", "timers/label-unique"]);
    expect(read(lines.toReversed().join("\n")).map(({ id }) => id)).toEqual([
      "timers/label-unique",
      "timers/label-short",
    ]);
  });

  it("change with the words, and not with their layout", () => {
    const { fingerprint } = first("On Web: apps MUST send `/` to the [host](#a).");
    for (const same of [
      "- On Web:\n  - Apps **MUST** send `/`\n    to the host",
      "Apps MUST send `/` to the host on Web.",
    ]) {
      expect(first(same).fingerprint).toBe(fingerprint);
    }
    for (const other of [
      "On Web: apps must send `/` to the host.",
      "On Web: apps MUST send `#` to the host.",
      "Apps MUST send `/` to the host.",
    ]) {
      expect(first(other).fingerprint).not.toBe(fingerprint);
    }
  });
});
