import type { DiagnosticKind } from "../diagnostic.js";

export const reading = {
  "unreadable-file": {
    severity: "error",
    message: "Could not read {file}: {reason}.",
    fix: "Check the path and its permissions.",
  },
  "empty-file": {
    severity: "error",
    message: "{file} is empty.",
    fix: "Check that the file was saved or downloaded whole.",
  },
  "not-text": {
    severity: "error",
    message: "{file} is not UTF-8 text: it is binary, or in another encoding such as UTF-16.",
    fix: "Save the markdown as UTF-8.",
  },
  "file-too-large": {
    severity: "error",
    message: "{file} is larger than {limit} MiB.",
    fix: "Check that this is the right file, or split the spec into several.",
  },
  "markdown-too-large": {
    severity: "error",
    message: "This markdown {excess}.",
    fix: "Split the spec into several files, with shorter paragraphs and flatter lists.",
  },
  "never-closed": {
    severity: "error",
    message: "This {construct} is never closed, so it swallows the rest of the document.",
    fix: "Close it with {closer}. If the file was cut off, get it again.",
  },
  "fence-cut-short": {
    severity: "warning",
    message: "This code fence ends with the list item or quote around it, before its closing line.",
    fix: "Indent every line of the block as far as its opening fence.",
  },
  "merge-conflict": {
    severity: "error",
    message: "The document has an unresolved merge conflict.",
    fix: "Keep one side and remove the conflict markers.",
  },
  "unread-html": {
    severity: "warning",
    message: "This HTML <{tag}> is skipped, so nothing in it reaches the output.",
    fix: "Write it as a markdown table or a code fence.",
  },
  "unlabelled-block": {
    severity: "warning",
    message: "This block looks like {content}, but has no language, so it is skipped.",
    fix: "Put it in a fence marked `{language}`, or `text` if it is not part of the spec.",
  },
  "nothing-found": {
    severity: "warning",
    message: "{file} has no type, key or method, so the packages hold none.",
    fix: "Check that this is the raw markdown of the spec. docs/writing-a-spec.md lists what extgen looks for.",
  },
  "broken-table": {
    severity: "warning",
    message: "This looks like a table, but markdown reads it as a paragraph.",
    fix: "Put a row of dashes under the header, with as many cells as the header has.",
  },
  "bad-row": {
    severity: "warning",
    message: "This row is left out: {problem}.",
    fix: "Compare it with the tables in docs/outlines.md.",
  },
  "unknown-column": {
    severity: "warning",
    message: "The column {title} is not read.",
    fix: "If it is meant as one of {missing}, give it that title. If it is a remark, add those columns too.",
  },
  "unknown-support": {
    severity: "warning",
    message:
      'The cell "{cell}" under {column} does not say whether it is supported, so it counts as partly supported.',
    fix: 'Write "Supported", "Supported*", "Planned" or "Not supported".',
  },
  "broken-row-link": {
    severity: "warning",
    message: "This row links to #{anchor}, which is no heading of the document.",
    fix: "Link the row to the section that describes it.",
  },
} as const satisfies Record<string, DiagnosticKind>;
