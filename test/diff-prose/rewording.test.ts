import { describe, expect, it } from "vitest";
import { diffProse } from "../../generator/diff/prose/index.js";
import { wordDiff } from "../../generator/diff/prose/word-diff.js";
import { formatReport } from "../../generator/diff/report/index.js";
import { brief, diffTexts, factsOf } from "./support.js";

const page = (sentence, heading = "Timers") =>
  `# Lantern\n\n## ${heading}\n\nTimers tick.\n\n- ${sentence}\n`;
const diff = (old, next) => diffProse(factsOf(page(old)), factsOf(page(next)));

describe("a sentence with any other word", () => {
  it.each([
    ["Ticks go from the server to the app.", "Ticks go from the app to the server."],
    ["Ticks arrive from the clock.", "Ticks arrive to the clock."],
    ["Alarms silence timers.", "Timers are silenced by alarms."],
    ["Sounds load over HTTPS.", "Sounds load over HTTP."],
    ["Volumes above 5 are clipped.", "Volumes below 5 are clipped."],
    ["Apps MAY NOT ring twice.", "Apps MUST NOT ring twice."],
    ["The order is `title`, `hint`, `name`.", "The order is `hint`, `title`, `name`."],
  ])("is one change to review, with or without the old text: %j", (old, next) => {
    for (const changes of [diff(old, next), diffTexts(page(old), page(next))])
      expect(changes).toMatchObject([{ kind: "changed", severity: "review" }]);
  });

  it("is kept apart from its section's other changes when it keeps its content words", () => {
    const changes = diff(
      "Alarms silence timers. Bells are round.",
      "Timers are silenced by alarms. Bells are square.",
    );
    expect(changes.map(({ message }) => message)).toEqual([
      "A statement was reworded.",
      "A statement changed.",
    ]);
  });
});

describe("the word diff", () => {
  it("keeps a code span whole", () => {
    expect(wordDiff("Send `{ a: 1 }` at once.", "Send `{ a: 2 }` at once.")).toEqual([
      { kind: "same", text: "Send" },
      { kind: "removed", text: "`{ a: 1 }`" },
      { kind: "added", text: "`{ a: 2 }`" },
      { kind: "same", text: "at once." },
    ]);
  });

  it.each([
    ["text", "~ Apps MUST ring a [-loud-] {+<quiet+} bell."],
    ["markdown", "Changed: Apps MUST ring a <del>loud</del> <ins>\\<quiet</ins> bell."],
    ["github", "Changed: Apps MUST ring a [-loud-] {+<quiet+} bell."],
  ])("is one line in the format %s", (format, line) => {
    const changes = diff("Apps MUST ring a loud bell.", "Apps MUST ring a \\<quiet bell.");
    expect(formatReport({ changes, old: "a", next: "b" }, format)).toContain(line);
  });
});

it("a requirement that changes under a renamed heading is not said to be gone", () => {
  const [old, next] = [
    page("A sound is at most 9 KiB.", "Requirements"),
    page("A sound is at most 5 KiB.", "Vetting"),
  ];
  expect(brief(diffProse(factsOf(old), factsOf(next)))).toEqual([
    "review rule changed: A MUST changed: was 9 KiB, now 5 KiB.",
  ]);
});
