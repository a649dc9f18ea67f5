import type { DiagnosticKind } from "../diagnostic.js";

export const binding = {
  "broken-json": {
    severity: "error",
    message: "This JSON example does not parse: {problem}.",
    fix: "Correct the JSON, or mark the block as `text` if it is no example.",
  },
  "json-sketch": {
    severity: "warning",
    message:
      "This block is a sketch, with placeholders or words among its values, so it is not read as an example.",
    fix: "Write out one real value, or mark the block as `text`.",
  },
  "example-too-deep": {
    severity: "error",
    message: "This JSON example is nested more than {limit} levels deep.",
    fix: "Shorten the example.",
  },
  "unbound-example": {
    severity: "warning",
    message: "This example shows no method, key or type of the spec, so nothing checks it.",
    fix: "Show the whole message, name its method in the line above, or declare its type in the same section.",
  },
  "unbound-type": {
    severity: "warning",
    message: "`{name}` is named like part of a message, but no method or tool uses it.",
    fix: "Start its comment with the method, as in /** `vendor/method` params. */",
  },
  "unplaced-key": {
    severity: "warning",
    message: "The document does not show where `{key}` goes.",
    fix: 'Add an example with the key in place, or a supplement: { "slot": "{key}", "on": "tool", "path": ["_meta", "{key}"] }',
  },
  "untyped-key": {
    severity: "warning",
    message: "The document does not say what `{key}` holds, so any value passes.",
    fix: 'Add an example, or a supplement that declares a type and has: { "slot": "{key}", "on": "{carrier}", "type": "NAME" }',
  },
  "untyped-field": {
    severity: "warning",
    message: "The type of `{field}` in this table cannot be read, so any value passes.",
    fix: "Write it as TypeScript, such as `string[]`, or declare the whole type in a ts block.",
  },
  "unknown-direction": {
    severity: "warning",
    message: "The document does not say who sends `{method}`, so both sides get a call and a handler.",
    fix: 'Name the sender in its section, or add a supplement: { "operation": "{method}", "sender": "app", "receiver": "host" }',
  },
} as const satisfies Record<string, DiagnosticKind>;
