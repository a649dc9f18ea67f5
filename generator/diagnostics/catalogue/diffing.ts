import type { DiagnosticKind } from "../diagnostic.js";

export const diffing = {
  "diff-git-failed": {
    severity: "error",
    message: "{name} is not a file, and git can't read it as REF:PATH: {reason}.",
    fix: "Check the name. PATH starts at the repository's root, or with ./ at this folder. In a shallow clone, fetch REF first.",
  },
  "diff-input-is-url": {
    severity: "error",
    message: "{name} is a URL, and diff doesn't use the network.",
    fix: "Download the raw markdown and pass the file.",
  },
  "diff-input-not-a-spec": {
    severity: "error",
    message: "{name} is not a spec: {reason}.",
    fix: "Pass the raw markdown of the whole document, or a committed extract or model.",
  },
  "waiver-without-reason": {
    severity: "error",
    message: "{file} waives {id} without a reason.",
    fix: "Say in `reason` why the change is acceptable.",
  },
  "waiver-repeated": {
    severity: "error",
    message: "{file} waives {id} more than once.",
    fix: "Keep one of the entries.",
  },
} as const satisfies Record<string, DiagnosticKind>;
