import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { copyOfSamples, csvHost, start, type, until } from "./support.js";

async function openMenu(options) {
  const setup = csvHost("chatgpt-desktop", options);
  const opened = await start(await setup.host.openFile("menu.csv"));
  return { ...setup, ...opened, original: setup.onDisk("menu.csv") };
}

describe("an opened file", () => {
  test("differs by one cell after each save", async () => {
    const { editor, sheet, onDisk, original } = await openMenu();
    expect(original).toMatch(/^\uFEFFDish;.*\r\n/);
    for (const course of ["Soup", "First"]) {
      type(sheet, 1, 1, course);
      await editor.save();
      expect(onDisk("menu.csv")).toBe(original.replace("Starter", course));
      expect([sheet.document.dirty.value, sheet.document.theirs.value]).toEqual([false, undefined]);
    }
  });

  test("keeps the CRLF inside a cell, which a text box drops", async () => {
    const { editor, sheet, onDisk, original } = await openMenu();
    type(sheet, 3, 3, "Winter only\nAsk about nuts");
    await editor.save();
    expect(onDisk("menu.csv")).toBe(original.replace("Autumn", "Winter"));
  });

  test("follows another program's change", async () => {
    const { host, sheet } = await openMenu();
    await host.editFile("menu.csv", "Dish\nToast\n");
    await until(() => sheet.cell(1, 0) === "Toast");
    expect(sheet.document.dirty.value).toBe(false);
  });

  test("keeps both versions in a conflict, until the user chooses", async () => {
    const { host, editor, sheet, onDisk, original } = await openMenu();
    const { document } = sheet;
    type(sheet, 1, 1, "Soup");
    await host.editFile("menu.csv", "Dish\nToast\n");
    await until(() => document.theirs.value);
    await editor.save();
    expect([onDisk("menu.csv"), sheet.cell(1, 1)]).toEqual(["Dish\nToast\n", "Soup"]);

    const seen = document.theirs.value;
    await host.editFile("menu.csv", "Dish\nJam\n");
    await editor.save(seen);
    expect(onDisk("menu.csv")).toBe("Dish\nJam\n");

    await editor.save(document.theirs.value);
    expect(onDisk("menu.csv")).toBe(original.replace("Starter", "Soup"));
    expect(document.theirs.value).toBeUndefined();
  });

  test("gives my version back on undo after I took theirs", async () => {
    const { host, sheet } = await openMenu();
    type(sheet, 1, 1, "Soup");
    await host.editFile("menu.csv", "Dish\nToast\n");
    await until(() => sheet.document.theirs.value);
    sheet.document.takeTheirs();
    expect([sheet.cell(1, 0), sheet.document.dirty.value]).toEqual(["Toast", false]);
    sheet.document.undo();
    expect(sheet.cell(1, 1)).toBe("Soup");
  });

  test("stays unsaved when it is too large for the host", async () => {
    const { editor, sheet, onDisk, original } = await openMenu({ maxWriteBytes: 10 });
    type(sheet, 1, 1, "Soup");
    await editor.save();
    expect(editor.notice.value.text).toMatch(/at most 10 bytes/);
    expect([onDisk("menu.csv"), sheet.document.dirty.value]).toEqual([original, true]);
  });

  test.each([
    ["has an open quote", 'a,b\n"1,2\n', /quote on line 2 is never closed/],
    ["is not UTF-8", Buffer.from("caf\xe9\n", "latin1"), /UTF-8/],
  ])("can't be edited when it %s", async (_, data, reason) => {
    const { host, folder } = csvHost("chatgpt-desktop");
    writeFileSync(join(folder, "bad.csv"), data);
    const { editor, sheet } = await start(await host.openFile("bad.csv"));
    expect(sheet?.document.unreadable.value ?? editor.notice.value.text).toMatch(reason);
    expect(editor.editable.value).toBe(false);
  });

  test("lists its neighbours, and has the host open one", async () => {
    const { host, folder } = csvHost("chatgpt-desktop");
    mkdirSync(join(folder, "years"));
    for (const name of ["1.csv", "2.csv"]) writeFileSync(join(folder, "years", name), "a\n");
    const { editor, view } = await start(await host.openFile("years/1.csv"));
    await until(() => editor.tables.value?.length);
    expect(editor.tables.value).toEqual(["1.csv", "2.csv"]);
    await editor.choose("2.csv");
    expect(view.requestedFiles.map(({ path }) => path)).toEqual([join(folder, "years", "2.csv")]);
  });
});

describe("the server's folder", () => {
  test("refuses a save over someone else's change", async () => {
    const { host, folder, onDisk } = csvHost("chatgpt-web");
    const { editor, sheet } = await start(await host.openEntrypoint("csv_open", "thread"));
    type(sheet, 1, 1, "Bolt");
    writeFileSync(join(folder, "inventory.csv"), "Part\n1\n");
    await editor.save();
    expect([onDisk("inventory.csv"), sheet.document.theirs.value.text]).toEqual(["Part\n1\n", "Part\n1\n"]);
  });

  test("keeps the edits of a table that the user leaves", async () => {
    const { host } = csvHost("chatgpt-web");
    const { editor, sheet } = await start(await host.launch("csv_open"));
    type(sheet, 1, 1, "Bolt");
    sheet.document.commitDraft();
    await editor.choose("planets.csv");
    expect(editor.sheet.value.cell(1, 0)).toBe("Mercury");
    await editor.choose("inventory.csv");
    expect(editor.sheet.value.cell(1, 1)).toBe("Bolt");
  });

  test("is all that a call can reach", async () => {
    const { host, folder } = csvHost("chatgpt-web");
    const outside = join(copyOfSamples(), "planets.csv");
    symlinkSync(outside, join(folder, "link.csv"));
    for (const table of [outside, "../planets.csv", "link.csv"]) {
      const { isError, content } = await host.callTool("csv_open", { table });
      expect([isError, content[0].text]).toEqual([true, expect.stringMatching(/not the name|leaves/)]);
    }
  });

  test("shows a read-only file as such, and replaces no table with a new one", async () => {
    const { host, folder, onDisk } = csvHost("chatgpt-web");
    const before = onDisk("planets.csv");
    chmodSync(join(folder, "planets.csv"), 0o444);
    const { editor } = await start(await host.launch("csv_open", { table: "planets.csv" }));
    expect(editor.editable.value).toBe(false);
    await editor.create("planets");
    expect([editor.notice.value.text, onDisk("planets.csv")]).toEqual([
      "planets.csv exists already.",
      before,
    ]);
  });
});
