import type { DiagnosticKind } from "../diagnostic.js";

export const output = {
  "spec-name-invalid": {
    severity: "error",
    message: '"{name}" can\'t name a spec: {reason}.',
    fix: "Choose another name, such as acme or acme-tasks. For a single file, pass it with --name.",
  },
  "spec-unknown": {
    severity: "error",
    message: 'No bundled spec is called "{name}".',
    fix: "Use one of: {known}.",
  },
  "spec-not-pinned": {
    severity: "error",
    message: "The spec {name} has no spec.md.",
    fix: "Write spec/{name}/spec.md, or run `extgen update {name} URL` or `extgen update {name} FILE`.",
  },
  "outline-differs": {
    severity: "warning",
    message: "The outline does not give {what} exactly as the document does.",
    fix: "Compare the two, and state what is missing in a supplement. Please report it with the document.",
  },
  "outline-edited": {
    severity: "error",
    message:
      "{file} has been edited since the last update, and this one would replace it. Nothing was changed.",
    fix: "Move your edits into a supplement or keep a copy, then pass --force.",
  },
  "stored-file-broken": {
    severity: "error",
    message: "{file} is not a valid {kind}: {reason}.",
    fix: "Restore the file from version control, or mend what the message names.",
  },
  "stored-file-newer": {
    severity: "error",
    message: "{file} has format version {version}, and this extgen reads version {supported}.",
    fix: "Upgrade extgen.",
  },
  "update-needs-source": {
    severity: "error",
    message: "{reason}.",
    fix: "Run `extgen update {name} URL` or `extgen update {name} FILE`. A URL is remembered.",
  },
  "update-in-installed-copy": {
    severity: "error",
    message:
      "{folder} belongs to an installed package, so the next install would undo the update. Nothing was changed.",
    fix: "Copy {specs} into your project, and pass `--project .` to `update` and `generate`.",
  },
  "download-failed": {
    severity: "error",
    message: "Could not download {address}: {reason}. Nothing was changed.",
    fix: "Try again, or save the raw markdown and pass the file.",
  },
  "update-not-a-spec": {
    severity: "error",
    message: "{source} does not look like a version of {name}: {reason}. Nothing was changed.",
    fix: "Give the raw markdown of the whole document. If it really changed this much, pass --force.",
  },
  "output-not-ours": {
    severity: "error",
    message: "{path} is in the way, and extgen did not generate it.",
    fix: "Move it, or choose another folder with --out.",
  },
  "output-holds-bundled": {
    severity: "error",
    message: "{path} holds the bundled specs, and generating your file there would remove {names}.",
    fix: "To follow a new version of a bundled spec, run `npm run spec:update -- NAME FILE`. For a spec of your own, choose another folder with --out.",
  },
  "copy-edited": {
    severity: "error",
    message: "{path} is a copy of {original} and has been edited, so writing it again would lose the edit.",
    fix: "Make the edit in {original}, or delete the copy to give it up. Then run again.",
  },
  "output-through-link": {
    severity: "error",
    message: "{path} is a symbolic link, which could lead out of the output folder.",
    fix: "Remove the link, or choose another folder with --out.",
  },
  "output-path-unsafe": {
    severity: "error",
    message: '"{path}" is not a plain path inside the output folder.',
    fix: "If a manifest in that folder lists it, remove that entry. Otherwise rename the section that it comes from.",
  },
  "output-busy": {
    severity: "error",
    message: "Another process is still writing {path}.",
    fix: "Let it finish, then run again.",
  },
  "system-error": {
    severity: "error",
    message: "{reason}",
    fix: "Check the path, its permissions and the free space, then run again.",
  },
  "internal-error": {
    severity: "error",
    message: "extgen failed: {reason}",
    fix: "This is a bug in extgen. Please report it with the input; EXTGEN_DEBUG=1 shows where it arose.",
  },
} as const satisfies Record<string, DiagnosticKind>;
