import { describe, expect, it } from "vitest";
import { readProse, sample } from "../markdown/support.js";

const withCell = (cell) => readProse(sample.replace(/\| Supported\* *\|/, `| ${cell} |`));

describe("readTables", () => {
  it("reads a platform table, with each row tied to its section", () => {
    expect(readProse(sample).tables).toMatchObject([
      {
        id: "platform-support",
        platforms: true,
        columns: [{ id: "desktop" }, { id: "web" }, { id: "ios", title: "iOS" }],
        rows: [
          {
            id: "timers",
            section: "timers",
            cells: { desktop: "supported", web: "partial", ios: "unsupported" },
          },
          {
            id: "badges",
            section: "badges",
            cells: { desktop: "supported", web: "planned", ios: "planned" },
          },
        ],
      },
    ]);
  });

  it.each([
    ["supported", ["**Supported**", "✅", "✔️", "Yes", "✅ Yes", "✅ Available"]],
    ["partial", ["[Supported\\*](#timers)", "Supported[^1]", "Supported (beta)", "Yes*", "Partial", "⚠️"]],
    ["planned", ["Coming soon", "🚧"]],
    ["unsupported", ["Not yet supported", "Unsupported*", "❌", "No", "—", "N/A"]],
  ])("reads cells that mean %s", (support, cells) => {
    for (const cell of cells) {
      const { tables, problems } = withCell(cell);
      expect([cell, tables[0].rows[0].cells.web, problems]).toEqual([cell, support, []]);
    }
  });

  it("warns of an unknown cell, an empty one and a link to nowhere", () => {
    expect(withCell("Ask us").problems).toEqual(["unknown-support:7"]);
    expect(withCell("").problems).toEqual(["unknown-support:7"]);
    expect(readProse(sample.replace("(#badges)", "(#gone)")).problems).toEqual(["broken-row-link:8"]);
  });

  it("leaves yes and no about something else as prose", () => {
    const { tables, statements } = readProse("| Field | Required |\n| - | - |\n| `a` | Yes |\n| `b` | No |");
    expect(tables).toEqual([]);
    expect(statements.map(({ text }) => text)).toEqual(["`a` | Yes", "`b` | No"]);
  });

  it("reads a column of notes as prose", () => {
    const { tables, statements } = readProse(
      "| Kind | Support | Notes |\n| - | - | - |\n| Text | Yes | Up to 4 KiB |\n| Audio | No | |",
    );
    expect(tables).toMatchObject([{ platforms: false, columns: [{ id: "support" }] }]);
    expect(statements).toMatchObject([{ text: "Text | Up to 4 KiB", numbers: ["4 KiB"] }]);
  });
});
