import { describe, expect, it } from "vitest";
import { carryStatementIds, matchStatements } from "../../generator/extract/statement-matching.js";
import { readProse, sample } from "../markdown/support.js";
import { hasUpstream, readUpstream } from "../support/upstream.js";

const stored = (text) => readProse(text).statements.map(({ text: _, at: __, ...rest }) => rest);
const idsOf = (statements) => statements.map(({ id }) => id);

describe("carryStatementIds", () => {
  const old = stored(sample);

  it("keeps ids through renamed headings and free rewording", () => {
    const next = sample
      .replace("## Timers", "## Countdowns")
      .replace(
        "Apps MUST NOT start more than 4 timers at once.",
        "An app MUST NOT have over 4 timers running at once.",
      )
      .replace(
        "Hosts SHOULD keep a timer for at most 30 minutes.",
        "After 30 minutes, the host SHOULD discard whatever remains.",
      );
    expect(idsOf(stored(next))).not.toEqual(idsOf(old));
    expect(idsOf(carryStatementIds(old, stored(next)))).toEqual(idsOf(old));
  });

  it("follows a sentence to another section", () => {
    const rule = "Apps MUST NOT start more than 4 timers at once.";
    const next = stored(`${sample.replace(`- ${rule}\n`, "")}\n## Limits\n\n${rule}`);
    expect(carryStatementIds(old, next).at(-1)).toMatchObject({ section: "limits", id: old[2].id });
  });

  it("gives a new statement no id that a supplement may still cite", () => {
    const [before, after] = [
      "`label` MUST be unique within one running app.",
      "Hosts draw `label` in bold type beside the clock.",
    ].map((text) => stored(`## A\n${text}`));
    expect(idsOf(after)).toEqual(idsOf(before));
    expect(idsOf(carryStatementIds(before, after))).toEqual(["a/label-2"]);
  });
});

describe.skipIf(!hasUpstream)("matchStatements", () => {
  it.each([
    ["openai/previous.md", "openai/current.md"],
    ["mcp-apps/2026-01-26.mdx", "mcp-apps/draft.mdx"],
  ])("pairs %s and %s alike in both directions", (...names) => {
    const [old, next] = names.map((name) => stored(readUpstream(name)));
    const [forth, back] = [matchStatements(old, next), matchStatements(next, old)];
    expect(forth.pairs.length).toBeGreaterThan(old.length * 0.8);
    expect(forth.pairs.map(([a, b]) => `${a.id} ${b.id}`).sort()).toEqual(
      back.pairs.map(([b, a]) => `${a.id} ${b.id}`).sort(),
    );
  });
});
