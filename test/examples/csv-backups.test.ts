import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { backupsIn, csvHost, start, type, until } from "./support.js";

const asFile = (host) => host.openFile("planets.csv");
const asTable = (host) => host.launch("csv_open", { table: "planets.csv" });

/** Closes an App in the middle of an edit, and opens another. */
async function reopened(open, meanwhile = (_folder) => {}) {
  const setup = csvHost("chatgpt-desktop");
  const original = setup.onDisk("planets.csv");
  const first = await start(await open(setup.host));
  type(first.sheet, 3, 0, "Terra");
  await first.view.close();
  await until(() => backupsIn(setup.folder).length === 1);
  expect(setup.onDisk("planets.csv")).toBe(original);
  meanwhile(setup.folder);
  const second = await start(await open(setup.host));
  await until(() => second.editor.backups.offered.value);
  return { ...setup, ...second, original };
}

test.each([asFile, asTable])("edits survive the App's closing, until they are saved (%#)", async (open) => {
  const { editor, sheet, onDisk, original, folder } = await reopened(open);
  expect(sheet.cell(3, 0)).toBe("Earth");
  await editor.backups.restore();
  expect([editor.backups.offered.value, backupsIn(folder).length]).toEqual([undefined, 1]);
  await editor.save();
  expect(onDisk("planets.csv")).toBe(original.replace("Earth", "Terra"));
  await until(() => backupsIn(folder).length === 0);
});

test.each([asFile, asTable])("restored edits replace no change made since (%#)", async (open) => {
  const theirs = "Planet\nPluto\n";
  const { editor, sheet, onDisk, original } = await reopened(open, (folder) =>
    writeFileSync(join(folder, "planets.csv"), theirs),
  );
  await editor.backups.restore();
  await editor.reload();
  await editor.save();
  expect([onDisk("planets.csv"), sheet.document.theirs.value.text]).toEqual([theirs, theirs]);
  await editor.save(sheet.document.theirs.value);
  expect(onDisk("planets.csv")).toBe(original.replace("Earth", "Terra"));
});

test("discarded edits are gone", async () => {
  const { editor, folder } = await reopened(asTable);
  await editor.backups.discard();
  expect([editor.backups.offered.value, backupsIn(folder)]).toEqual([undefined, []]);
});

test("edits are kept with no warning from the host, apart for each App", async () => {
  const { host, folder } = csvHost("chatgpt-web");
  for (const name of ["Terra", "Gaia"]) {
    const { sheet } = await start(await asTable(host));
    type(sheet, 3, 0, name);
    sheet.document.commitDraft();
  }
  await until(() => backupsIn(folder).length === 2);
  const { editor } = await start(await host.launch("csv_open", { table: "menu.csv" }));
  await editor.choose("planets.csv");
  expect((await until(() => editor.backups.offered.value)).backup.text).toMatch(/Terra|Gaia/);
});

test("OpenWork is asked for no backup, which would spend or lack a click", async () => {
  const { host } = csvHost("openwork-chat");
  const { view, sheet } = await start(await asTable(host));
  type(sheet, 3, 0, "Terra");
  await view.close();
  expect(host.log.entries({ from: "app", method: "tools/call" })).toEqual([]);
});
