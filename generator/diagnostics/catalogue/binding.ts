import type { DiagnosticKind } from "../diagnostic.js";

export const binding = {
  "broken-json": {
    severity: "warning",
    message: "This JSON example has {problem}. It is read as far as it can be.",
    fix: "Correct the JSON, or mark the block as `text` if it is no example.",
  },
  "invalid-json": {
    severity: "error",
    message: "This JSON does not parse: {problem}.",
    fix: "Correct the JSON. Only comments and trailing commas are allowed besides.",
  },
  "left-out": {
    severity: "warning",
    message: "The {kind} `{name}` is left out, since {reason}.",
    fix: 'To have it, add to a supplement: {line}. To leave it out, add: { "ignore": "{name}" }',
  },
  "example-too-deep": {
    severity: "error",
    message: "This JSON example is nested more than {limit} levels deep.",
    fix: "Shorten the example.",
  },
  "unbound-example": {
    severity: "warning",
    message: "This example shows no method, key or type of the spec, so nothing checks it.",
    fix: 'Show the whole message, or name its method in the line above. If the section defines nothing, add to a supplement: { "ignore": "{section}" }',
  },
  "unbound-type": {
    severity: "warning",
    message: "No method, key or other type uses `{name}`.",
    fix: 'Name its method or key in its comment, as in /** `vendor/method` params. */. If it stands alone, add to a supplement: { "standalone": "{name}" }',
  },
  "unplaced-key": {
    severity: "warning",
    message: "The document does not show where `{key}` goes.",
    fix: 'Add an example with the key in place, or a supplement: { "slot": "{key}", {place} }',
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
    fix: 'Name the sender in its section, or add a supplement: { "operation": "{method}", "sender": "client", "receiver": "server" }',
  },
} as const satisfies Record<string, DiagnosticKind>;
