import type { DiagnosticKind } from "../diagnostic.js";

export const linking = {
  "bad-directive": {
    severity: "error",
    message: "This supplement cannot be read: {problem}.",
    fix: "Compare it with the directives and tables in docs/supplements.md.",
  },
  "target-gone": {
    severity: "error",
    message: "The spec has no {kind} `{target}`.",
    fix: "Point the supplement at what took its place, or remove it.",
  },
  "operation-gone": {
    severity: "error",
    message: "The spec has no operation `{method}`.",
    fix: 'Point the supplement at what took its place. To add the operation, give it "kind": "request" or "notification".',
  },
  "stale-erratum": {
    severity: "error",
    message: "The erratum for `{target}` is stale: {problem}.",
    fix: 'Remove the erratum, or put what the spec says now under "was".',
  },
  "field-gone": {
    severity: "error",
    message: "The spec has no field `{target}`. In its place it has {fields}.",
    fix: "Point the supplement at the field that took its place, or remove it.",
  },
  "doc-unused": {
    severity: "warning",
    message: "The spec has no `{target}`, so this hover text is left out.",
    fix: "Point the row at what took its place, or remove it.",
  },
  "citation-gone": {
    severity: "warning",
    message: "The spec no longer has the statement `{id}`. {effect}",
    fix: "Cite its successor, which `extgen statements FILE` lists, or remove what rests on it, here and in the code.",
  },
  "statement-reworded": {
    severity: "warning",
    message: "The statement `{id}` was reworded.",
    fix: "Read it again{where}. If the supplement still holds, cite `{id}@{fingerprint}`.",
  },
  "supplement-contradicts": {
    severity: "error",
    message: "This contradicts the spec: {problem}.",
    fix: 'Change the supplement to agree with the spec. If the spec is wrong, correct it with an erratum, which has a "reason".',
  },
  "supplement-restates": {
    severity: "warning",
    message: "The spec now states {what} itself.",
    fix: "Remove that from the supplement.",
  },
  "variant-not-carried": {
    severity: "warning",
    message: "The key `{key}` can now hold `{name}`, which the supplement's `{target}` refuses.",
    fix: "Add `{name}` where the supplement declares that key.",
  },
  "name-taken": {
    severity: "error",
    message: "`{name}` is already the name of another {kind}, or is no valid name for one.",
    fix: "Choose another name.",
  },
  "limit-differs": {
    severity: "warning",
    message: "The limit `{name}` is {ours} here, but its statement says {theirs}. The output uses {used}.",
    fix: "Bring the supplement in line with the spec.",
  },
  "unaccounted-rule": {
    severity: "warning",
    message: "No supplement says what enforces the rule `{id}`.",
    fix: "Add a row to a rules table: | {name} | what it asks | `{id}@{fingerprint}` | nothing | why not |",
  },
  "unexplained-gap": {
    severity: "warning",
    message: "`{extension}` is only partly supported on {platform}, and no supplement says what is missing.",
    fix: "Add a row to a gaps table that rests on the statement of the limit.",
  },
  "example-mismatch": {
    severity: "warning",
    message: "This example does not fit `{target}`: expected {expected} at {path}.",
    fix: "Correct the example or the type.",
  },
} as const satisfies Record<string, DiagnosticKind>;
