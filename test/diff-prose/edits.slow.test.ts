import { describe, expect, it } from "vitest";
import { diffProse } from "../../generator/diff/prose/index.js";
import { rewritings, sample } from "../markdown/support.js";
import { brief, diffTexts, factsOf, outlineOfDiff } from "./support.js";

const cap = "Apps MUST NOT start more than 4 timers at once.";

function edited(from, to) {
  const text = sample.replace(from, to);
  expect(text).not.toBe(sample);
  return text;
}

describe("a change of meaning", () => {
  it.each([
    ["4 timers", "2 timers", "review rule changed: A MUST NOT changed: was 4, now 2."],
    ["30 minutes", "30 seconds", "review rule changed: A SHOULD changed: was 30 minutes, now 30 seconds."],
    ["Hosts SHOULD", "Hosts MUST", "review rule changed: A statement changed: had SHOULD, now has MUST."],
    [
      "Hosts SHOULD",
      "Servers SHOULD",
      "review rule changed: A SHOULD changed: was for hosts, now for servers.",
    ],
    ["at most 30", "at least 30", "review rule changed: A SHOULD changed."],
    ["Servers MAY", "Servers MUST", "review rule added: New MUST: the statement had MAY, now has MUST."],
    [`- ${cap}\n`, "", "review rule removed: A MUST NOT is gone."],
    [cap, `${cap} Servers MUST log \`tick\`.`, "review rule added: New MUST, about `tick`."],
    ["- `label`", "- `title`", "review rule changed: A MUST changed: was `label`, now `title`."],
    ["On Web:", "On iOS:", "review behaviour changed: A note for iOS changed: held on Web, now on iOS."],
    ["Timers pause", "Timers don't pause", "review behaviour changed: A note for Web changed."],
    ["A grey circle", "A blue circle", "review behaviour changed: A statement changed, about `calm`."],
    [
      "`calm` rather than `loud`",
      "`loud` rather than `calm`",
      "review behaviour changed: A statement on defaults changed: was `tone`, `calm` and `loud`, now `tone`, `loud` and `calm`.",
    ],
    [
      cap,
      `${cap}\n\n> **Deprecated:** \`seconds\` goes away.`,
      "review behaviour deprecated: New deprecation notice, about `seconds`.",
    ],
    [
      "| Supported | Planned ",
      "| Planned | Planned ",
      "breaking support changed: Went from supported to planned on Desktop.",
    ],
    [
      "| Supported | Planned ",
      "| Supported* | Planned ",
      "review support changed: Went from supported to partly supported on Desktop.",
    ],
    [/Planned/g, "Supported", "compatible support changed: Went from planned to supported on Web and iOS."],
    [
      /\| \[Badges.*\n/,
      "",
      "review support removed: Its row is gone from the support table; it was supported on Desktop; planned on Web and iOS.",
    ],
  ])("%s to %j is one finding, mirrored when swapped", (from, to, finding) => {
    const text = edited(from, to);
    const [old, next] = [factsOf(sample), factsOf(text)];
    expect(brief(diffProse(old, next))).toEqual([finding]);
    expect(diffTexts(sample, text)).not.toEqual([]);
    expect(outlineOfDiff(diffProse(next, old), true)).toEqual(outlineOfDiff(diffProse(old, next)));
  });

  it("finds a new column", () => {
    const text = sample
      .replace("| iOS           |", "| iOS | CLI |")
      .replace("| ------------- |\n", "| - | - |\n")
      .replace(/^\| \[.*/gm, "$& Planned |");
    expect(brief(diffTexts(sample, text))).toEqual([
      "compatible support added: New column in the support table: planned for Timers and Badges.",
    ]);
  });

  it("finds a new order of precedence, and not a new order of any other list", () => {
    const list = (lead, ...items) => `## A\n\n${lead}\n\n${items.map((item) => `- \`${item}\``).join("\n")}`;
    const diffUnder = (lead) => diffTexts(list(lead, "title", "name"), list(lead, "name", "title"));
    expect(diffUnder("The label is the first of these:")).toHaveLength(1);
    expect(diffUnder("The label may have any of these:")).toEqual([]);
  });

  it("quotes the sentences that it has, and names the others by id", () => {
    const text = edited("4 timers", "2 timers");
    const sentences = { old: [cap], new: [cap.replace("4", "2")] };
    expect(diffProse(factsOf(sample), factsOf(text))).toMatchObject([
      { section: "Timers", breaks: ["app"], sentences },
    ]);
    expect(diffTexts(sample, text)).toMatchObject([{ details: ["Was, by id: `timers/not-start`"] }]);
  });

  it("gets another id when it changes again, so that a waiver does not outlive it", () => {
    const [a, b] = ["2 timers", "3 timers"].map((to) => diffTexts(sample, edited("4 timers", to))[0].id);
    expect(a).not.toBe(b);
  });
});

describe("an editorial change", () => {
  it.each([
    ["4 timers", "four timers"],
    ["on a tool. If", "on a tool.\n\n- If"],
    ["- On Web:\n  - Timers", "- On Web: timers"],
    ["- `label`\n  - MUST", "- `label` MUST"],
    ["### Behavior details", "### Fine print"],
    [/Badges|(?<=#)badges/g, "Marks"],
    ["[Timers]", "[Countdown timers]"],
    ["## Platform support", "## Where it works"],
    ["| Desktop ", "| Desktop app "],
    [/(\| \[Timers.*\n)(.*\n)/, "$2$1"],
    ["Request:", "A request that starts a timer:"],
    ["# Lantern Extensions", "# Lantern\n\nWelcome to this document."],
  ])("%s to %j is no finding", (from, to) => {
    expect(brief(diffTexts(sample, edited(from, to)))).toEqual([]);
    expect(brief(diffTexts(edited(from, to), sample))).toEqual([]);
  });

  it("is all that rewriting the markdown is", () => {
    expect(Object.values(rewritings).flatMap((rewrite) => diffTexts(sample, rewrite(sample)))).toEqual([]);
  });
});
