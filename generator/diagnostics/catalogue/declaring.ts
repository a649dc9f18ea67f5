import type { DiagnosticKind } from "../diagnostic.js";

export const declaring = {
  "broken-typescript": {
    severity: "warning",
    message:
      "This block of declarations is not valid TypeScript, so only those that are whole are read: {reason}",
    fix: "Correct the syntax, or give the fence another language if the block declares nothing.",
  },
  "repaired-typescript": {
    severity: "warning",
    message: "This block is not valid TypeScript, because of {slips}. It is read as if that were mended.",
    fix: "Correct the syntax, or check the types that were read with `extgen outline`.",
  },
  "missing-type": {
    severity: "warning",
    message: "{outcome}, because {cause}.",
    fix: "Correct the name, declare the type in a ts block, or pass the file that declares it.",
  },
  "missing-property": {
    severity: "warning",
    message: "{type} has no property {name}.",
    fix: "Correct the name, or add the property to {type}.",
  },
  "duplicate-property": {
    severity: "warning",
    message: "The property {name} is declared twice in one object type.",
    fix: "Remove or rename one of the two.",
  },
  "circular-type": {
    severity: "warning",
    message: "{name} is defined as itself, so it describes no value.",
    fix: "Remove the cycle. A type may refer to itself only inside an object or an array.",
  },
  "type-too-large": {
    severity: "error",
    message: "This TypeScript {excess}.",
    fix: "Split it into named types that refer to each other.",
  },
  "repeated-type": {
    severity: "warning",
    message: "{name} is already declared, with the same shape, at {place}.",
    fix: "Remove one of the two.",
  },
  "restated-type": {
    severity: "warning",
    message: "This declaration of {name} is skipped: the one at {place} has another shape, and is used.",
    fix: "Rename one of the two, or merge them into one declaration.",
  },
  "renamed-type": {
    severity: "warning",
    message: "Another file declares {name}, at {place}, so this one is called {renamed}.",
    fix: "Rename one of the two, or keep one and import it.",
  },
  "unsupported-type": {
    severity: "warning",
    message: "{outcome}, because {cause}.",
    fix: "Write it with the TypeScript listed in docs/writing-types.md.",
  },
  "lost-constraint": {
    severity: "warning",
    message: "{places} may have lost a constraint, because extgen can't tell which of several it has.",
    fix: "Name the type directly, or state the constraint in a comment here. If it has none, write `@literal` there.",
  },
  "unchecked-keys": {
    severity: "warning",
    message: "The keys are not checked against the constraints of {type}. Their values are.",
    fix: "List the keys, or write `string` for them.",
  },
  "dependent-type": {
    severity: "warning",
    message: "{outcome}, because {cause}.",
    fix: "Settle the warning about that type.",
  },
  "pseudo-code": {
    severity: "warning",
    message: "This is a sketch rather than a declaration, so no type is read from it.",
    fix: "Write it as an interface or a type alias, or as an example in a json block.",
  },
  "type-in-sample": {
    severity: "warning",
    message: "{name} is left out, because its block is sample code.",
    fix: "If the type belongs to the spec, move it to a block of its own. If not, give the fence another language.",
  },
  "unread-statement": {
    severity: "warning",
    message: "This statement is skipped: it declares no type, and no type uses it.",
    fix: "Write it as an interface or a type alias, or move it to a block of sample code.",
  },
  "unusable-tag": {
    severity: "warning",
    message: "The tag @{tag} is ignored, because {reason}.",
    fix: "Correct or remove the tag. docs/writing-types.md lists what each one takes.",
  },
} as const satisfies Record<string, DiagnosticKind>;
