import { describe, expect, test } from "vitest";
import { json, readSpec, ts } from "../support/spec-text.js";

const table = (header, ...rows) =>
  `\n| ${[header, header.replace(/[^|]+/g, "-"), ...rows].join(" |\n| ")} |\n`;
const keys = (...rows) => table("Key | Carrier | Type | Producer | Consumer | Notes", ...rows);
const methods = (...rows) => table("Method | Sender | Receiver | Params | Result | Capability", ...rows);
const capability = "`experimental.pins` | `host-capabilities` | `{}` | host | app";
const pins = `# Acme\n\n## Pins\n${keys(capability)}${methods("`acme/add` | app | host | `Pin` | `{ at: number }` | `pins`")}${ts("interface Pin { label: string }")}`;

describe("explicit tables", () => {
  test("give methods and keys with no sentence or example", () => {
    const { extract, codes } = readSpec(pins);
    expect(codes).toEqual([]);
    expect(extract.statements).toEqual([]);
    expect(extract.slots).toMatchObject([
      { carrier: "host-capabilities", path: ["experimental", "pins"], key: "pins" },
    ]);
    expect(extract.operations).toMatchObject([
      {
        method: "acme/add",
        kind: "request",
        sender: "app",
        params: { $ref: "#/$defs/Pin" },
        result: { properties: { at: { type: "number" } }, required: ["at"] },
        capability: extract.slots[0].id,
      },
    ]);
  });

  test("win over a sentence and an example", () => {
    const example = json({ jsonrpc: "2.0", id: 1, method: "acme/add", params: { label: 1 } });
    const { extract, codes } = readSpec(`${pins}\nServers MAY call \`acme/add\`.\n${example}`);
    expect(extract.operations).toMatchObject([{ sender: "app", params: { $ref: "#/$defs/Pin" } }]);
    expect(codes).toEqual(["example-mismatch"]);
  });

  test("leave the rest of their section to be inferred", () => {
    const request = json({ jsonrpc: "2.0", id: 1, method: "acme/drop", params: { at: 1 } });
    const tool = json({ name: "a", inputSchema: { type: "object" }, _meta: { "acme/pinned": true } });
    const { extract } = readSpec(`${pins}\nMCP Apps MAY call \`acme/drop\`.\n${request}${tool}`);
    expect(extract.operations[1]).toMatchObject({
      id: "acme/drop",
      sender: "app",
      capability: extract.slots[0].id,
    });
    expect(extract.slots[1]).toMatchObject({ key: "acme/pinned", carrier: "tool" });
  });

  test("leave no declaration unread that has no row", () => {
    const { extract } = readSpec(pins + ts('interface Drop { method: "acme/drop"; params: { at: number } }'));
    expect(extract.operations.map(({ id }) => id)).toEqual(["acme/add", "acme/drop"]);
  });

  test("have their labelled examples checked", () => {
    const example = (label) => `${pins}\nExample of the params of \`acme/add\`:\n${json({ label })}`;
    expect([readSpec(example("a")).codes, readSpec(example(1)).codes]).toEqual([[], ["example-mismatch"]]);
    expect(readSpec(example("a").replace("of `acme/add`", "of `acme/ad`")).codes).toEqual([
      "unbound-example",
    ]);
  });

  test("take a party in any case", () => {
    const { extract, codes } = readSpec(pins + methods("`acme/b` | App | Host | `{}` | `{}`"));
    expect([codes, extract.operations.at(-1)]).toMatchObject([[], { sender: "app", receiver: "host" }]);
  });

  test.each([
    ["Returns", "`{ id: string }`", ["unknown-column"]],
    ["Purpose", "Adds a `Pin`.", []],
  ])("warn only of an unknown column that holds code: %s", (title, cell, codes) => {
    const extra = table(
      `Method | Sender | Receiver | Params | ${title}`,
      `\`acme/b\` | app | host | \`{}\` | ${cell}`,
    );
    expect(readSpec(pins + extra).codes).toEqual(codes);
  });

  test.each([
    [keys("`_meta.a` | `tol` | `string`"), "`tol` is no carrier"],
    [
      keys("`_meta.a` | `tool` | `string` | user | host"),
      "its producer is not one of app, host, server, plugin",
    ],
    [keys("`_meta.a` | `tool` | `string` | server | host | `depreciated`"), "`depreciated` is not a note"],
    [
      keys("`_meta.a` | `tool` | `string` | server | host | `blockTypes: text`"),
      "its blockTypes is missing or wrong",
    ],
    [keys("`_meta.a` | `tool` | —"), "its schema is missing or wrong"],
    [keys("— | `tool` | `string`"), "it has nothing under Key"],
    [keys(capability), "already has a row"],
    [methods("`acme/b` | app | host | `{}` | `{}` | `pin`"), "no row of keys has the capability `pin`"],
    [methods("`acme/b` | app | host | `{ id: string | number }` | `{}`"), "write it as `\\|`"],
    [table("Standalone type | Sent", "`Pen` | —"), "`Pen` is not declared"],
    [table("Standalone type | Sent", "`Pin` | upwards"), '"upwards" is not like'],
  ])("leave out a bad row, with a warning at its line: %#", (bad, problem) => {
    const text = `${pins}${bad}`;
    const { extract, diagnostics } = readSpec(text);
    const line = text.trimEnd().split("\n").length;
    expect(diagnostics).toMatchObject([
      { code: "bad-row", message: expect.stringContaining(problem), at: { line } },
    ]);
    expect([extract.slots.length, extract.operations.length]).toEqual([1, 1]);
  });
});
