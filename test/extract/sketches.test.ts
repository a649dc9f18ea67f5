import { expect, test } from "vitest";
import { readSpec, ts } from "../support/spec-text.js";

const operationsOf = (caption, method, rest) =>
  readSpec(
    `# Acme\n\n## Links\n\n${caption}${ts(`// Request\n{\n  jsonrpc: "2.0",\n  method: "${method}",\n  ${rest}\n}`)}`,
  ).extract.operations;

test("a method of MCP Apps that a document defines in pseudo-code is an operation", () => {
  const halves = "id: 1,\n  params: { url: string }\n}\n\n{\n  id: 1,\n  result: { opened: boolean }";
  expect(operationsOf("`ui/open-link` - Opens a link", "ui/open-link", halves)).toMatchObject([
    {
      kind: "request",
      defined: true,
      sender: "app",
      params: { required: ["url"] },
      result: { required: ["opened"] },
    },
  ]);
});

test("a sketch with no id is a notification, and its sample values constrain nothing", () => {
  const [operation] = operationsOf("`acme/seen` - Apps send this.", "acme/seen", 'params: { url: "a:b" }');
  expect([operation.kind, operation.params]).toEqual(["notification", { type: "object" }]);
});

test.each([
  ["An app opens a link with `ui/open-link`:", "ui/open-link"],
  ["`tools/call` - Calls a tool", "tools/call"],
])("%j defines nothing", (caption, method) => {
  expect(operationsOf(caption, method, "id: 1,\n  params: {}")).toEqual([]);
});
