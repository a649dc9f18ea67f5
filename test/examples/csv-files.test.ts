import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { copyOfSamples, csvHost, problemIn, start, type, until } from "./support.js";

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
      expect([sheet.document.state.value.dirty, sheet.document.state.value.conflict]).toEqual([
        false,
        undefined,
      ]);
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
    expect(sheet.document.state.value.dirty).toBe(false);
  });

  test("keeps both versions in a conflict, and the loser after it", async () => {
    const { host, editor, sheet, draft, onDisk, original } = await openMenu();
    type(sheet, 1, 1, "Soup");
    await host.editFile("menu.csv", "Dish\nToast\n");
    await until(() => draft.get().conflict);
    await editor.save();
    expect([onDisk("menu.csv"), sheet.cell(1, 1)]).toEqual(["Dish\nToast\n", "Soup"]);

    await draft.keepMine();
    expect(onDisk("menu.csv")).toBe(original.replace("Starter", "Soup"));
    draft.recover(draft.get().setAside[0]);
    expect(sheet.cell(1, 0)).toBe("Toast");
  });

  test("gives my version back after I took theirs, even if that is no table", async () => {
    const { host, sheet, draft } = await openMenu();
    type(sheet, 1, 1, "Soup");
    await host.editFile("menu.csv", 'Dish\n"Toast\n');
    await until(() => draft.get().conflict);
    draft.takeTheirs();
    expect(sheet.document.editable.value).toBe(false);
    draft.recover(draft.get().setAside[0]);
    expect([sheet.cell(1, 1), sheet.document.editable.value]).toEqual(["Soup", true]);
  });

  test("keeps edits to different rows, even in the middle of typing", async () => {
    const { host, editor, sheet, onDisk, original } = await openMenu();
    const theirs = original.replace("Autumn", "Winter");
    type(sheet, 1, 1, "So");
    await host.editFile("menu.csv", theirs);
    await until(() => sheet.cell(3, 3).startsWith("Winter"));
    sheet.document.type("Soup");
    await editor.save();
    expect(onDisk("menu.csv")).toBe(theirs.replace("Starter", "Soup"));
  });

  test("stays unsaved when it is too large for the host", async () => {
    const { editor, sheet, onDisk, original } = await openMenu({ maxWriteBytes: 10 });
    type(sheet, 1, 1, "Soup");
    await editor.save();
    expect(problemIn(editor)).toMatch(/at most 10 bytes/);
    expect([onDisk("menu.csv"), sheet.document.state.value.dirty]).toEqual([original, true]);
  });

  test.each([
    ["has an open quote", 'a,b\n"1,2\n', /quote on line 2 is never closed/],
    ["is UTF-16", Buffer.from("a,b\n", "utf16le"), /UTF-8/],
    ["is not UTF-8", Buffer.from("caf\xe9\n", "latin1"), /UTF-8/],
  ])("can't be edited when it %s", async (_, data, reason) => {
    const { host, folder } = csvHost("chatgpt-desktop");
    writeFileSync(join(folder, "bad.csv"), data);
    const { editor, sheet } = await start(await host.openFile("bad.csv"));
    expect(sheet?.document.unreadable.value ?? problemIn(editor)).toMatch(reason);
    expect(editor.sheet.value.document.editable.value).toBe(false);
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
    expect([onDisk("inventory.csv"), sheet.document.state.value.conflict.text]).toEqual([
      "Part\n1\n",
      "Part\n1\n",
    ]);
  });

  test("keeps the edits of a table that the user leaves", async () => {
    const { host } = csvHost("chatgpt-web");
    const { editor, sheet } = await start(await host.launch("csv_open"));
    type(sheet, 1, 1, "Bolt");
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
      expect([isError, content[0].text]).toEqual([
        true,
        expect.stringMatching(/not the name|not a file in the folder/),
      ]);
    }
  });

  test("shows a read-only file as such, and replaces no table with a new one", async () => {
    const { host, folder, onDisk } = csvHost("chatgpt-web");
    const before = onDisk("planets.csv");
    chmodSync(join(folder, "planets.csv"), 0o444);
    const { editor } = await start(await host.launch("csv_open", { table: "planets.csv" }));
    expect(editor.sheet.value.document.editable.value).toBe(false);
    await editor.create("planets");
    expect([problemIn(editor), onDisk("planets.csv")]).toEqual([
      "planets.csv exists already. Choose another name.",
      before,
    ]);
  });
});
