import { readFile } from "node:fs/promises";
import { createDraft, ExtensionError } from "@extgen/sdk/app";
import { signal } from "@preact/signals";
import { describe, expect, test } from "vitest";
import { TableDocument } from "../../examples/csv-editor/app/document.js";
import { explain } from "../../examples/csv-editor/app/explain.js";
import { mergeRows } from "../../examples/csv-editor/app/merge.js";
import { Sheet } from "../../examples/csv-editor/app/sheet.js";
import { orSay } from "../../examples/csv-editor/server/plain-errors.js";
import { defaultPreferences } from "../../examples/csv-editor/shared/contract.js";

async function sheetOf(text) {
  const draft = createDraft({ read: async () => ({ text, version: text, writable: true }) });
  const document = new TableDocument("a.csv", draft);
  const sheet = new Sheet(document, signal(defaultPreferences), undefined);
  await draft.settled();
  /** Types each value, and then Enter. */
  function enter(...values) {
    for (const value of values) {
      sheet.startEditing(value);
      sheet.moveBy(1, 0);
    }
  }
  function storeElsewhere(theirs) {
    text = theirs;
    return draft.reload();
  }
  return { sheet, document, enter, storeElsewhere, text: () => draft.get().text };
}

describe("an edit lands in the row that the user saw", () => {
  const stock = "id,n\na,3\nb,1\nc,2\nd,1\n";

  test("under a sort", async () => {
    const { sheet, enter, text } = await sheetOf(stock);
    sheet.cycleSort(1);
    sheet.moveTo({ row: 2, column: 1 });
    enter("9", "8", "7");
    expect([text(), sheet.visible.value]).toEqual(["id,n\na,3\nb,9\nc,7\nd,8\n", [2, 4, 3, 1]]);
  });

  test("under a filter that the row no longer matches", async () => {
    const { sheet, enter, text } = await sheetOf(stock);
    sheet.filter.value = "1";
    sheet.startEditing("B");
    sheet.moveBy(0, 1);
    enter("9");
    sheet.moveBy(-1, -1);
    enter("x", "y");
    expect(text()).toBe("id,n\na,3\nx,9\nc,2\ny,1\n");
  });

  test("when someone else moves the row", async () => {
    const { sheet, document, storeElsewhere, text } = await sheetOf(stock);
    sheet.moveTo({ row: 2, column: 1 });
    sheet.startEditing();
    await storeElsewhere("id,n\nz,0\na,3\nb,1\n");
    document.type("9");
    expect([text(), sheet.cursor.value.row]).toEqual(["id,n\nz,0\na,3\nb,9\n", 3]);
  });

  test("or in none, when someone else deletes it", async () => {
    const { sheet, document, storeElsewhere, text } = await sheetOf(stock);
    sheet.startEditing();
    await storeElsewhere("id,n\nb,1\n");
    document.type("9");
    expect([text(), document.typing.value]).toEqual(["id,n\nb,1\n", undefined]);
  });
});

test("Escape and Undo give back the exact text, however many keys were typed", async () => {
  const original = 'a,b\n5" nail\n';
  const { sheet, document, text } = await sheetOf(original);
  for (const end of [() => document.cancelTyping(), () => document.undo()]) {
    sheet.moveTo({ row: 1, column: 1 });
    sheet.startEditing("x");
    document.type("x,y");
    expect(text()).toBe('a,b\n5" nail,"x,y"\n');
    end();
    expect(text()).toBe(original);
  }
});

test.each([
  ["edits to different rows", "h\nA\nb\nc", "h\na\nB\nc", "h\nA\nB\nc"],
  ["a row added after my last one", "h\na\nb\nC", "h\na\nb\nc\nd", "h\na\nb\nC\nd"],
  ["edits to one row", "h\nA\nb\nc", "h\nx\nb\nc", undefined],
  ["my row moved", "h\na\nB\nc", "h\nz\na\nb\nc", undefined],
  ["other headings", "h\nA\nb\nc", "H\na\nb\nc", undefined],
  ["a row that I deleted", "h\na\nb", "h\nA\nb\nc", undefined],
  ["a version that is no table", "h\nA\nb\nc", 'h\na\nb\n"c', undefined],
])("merging %s", (_, mine, theirs, merged) => {
  expect(mergeRows({ base: "h\na\nb\nc", mine, theirs }, "a.csv")).toBe(merged);
});

test.each([
  new ExtensionError("request-failed", "ProtocolError: MCP error -32603"),
  new ExtensionError("invalid-result", "Invalid result of csv_read: /text"),
  new ExtensionError("not-connected", "tools/call needs a connection"),
  new TypeError("x is not a function"),
])("%s is put in other words", (error) => {
  expect(explain(error)).toMatch(/^(That didn't work|The editor has lost its connection)/);
  expect(explain(error)).not.toContain(error.message);
});

test("the server names a system's failure without its code or path", async () => {
  await expect(orSay("a.csv can't be read", () => readFile("no/such/a.csv"))).rejects.toThrow(
    /^a\.csv can't be read: no such file or directory\.$/,
  );
});
