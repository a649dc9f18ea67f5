import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { backupsIn, csvHost, problemIn, start, type, until } from "./support.js";

const asFile = (host) => host.openFile("planets.csv");
const asTable = (host) => host.launch("csv_open", { table: "planets.csv" });

/** Another App on the same table, with the backups that it finds. */
async function another(host, open = asTable) {
  const app = await start(await open(host));
  const { backups } = app.sheet;
  await backups.find();
  return { ...app, backups, found: backups.others.value[0] };
}

/** A host with an App that is in the middle of typing "Terra". */
async function editing(open = asTable, profile = "chatgpt-desktop") {
  const setup = csvHost(profile);
  const original = setup.onDisk("planets.csv");
  const first = await start(await open(setup.host));
  type(first.sheet, 3, 0, "Terra");
  await first.draft.settled();
  return { ...setup, first, original };
}

test.each([asFile, asTable])("edits survive the App's closing, until they are saved (%#)", async (open) => {
  const { host, first, onDisk, original } = await editing(open);
  first.sheet.document.type("Terra firma");
  await first.view.close();
  expect(onDisk("planets.csv")).toBe(original);
  const { editor, draft, backups, found } = await another(host, open);
  await backups.restore(found, draft);
  await editor.save();
  await draft.settled();
  expect(onDisk("planets.csv")).toBe(original.replace("Earth", "Terra firma"));
  expect((await another(host, open)).backups.others.value.map(({ archived }) => archived)).toEqual([true]);
});

test.each(["standard", "chatgpt-web"])("on %s each key is backed up, with no pause", async (profile) => {
  const { host, first } = await editing(asTable, profile);
  for (const value of ["G", "Ga", "Gai", "Gaia"]) first.sheet.document.type(value);
  await first.draft.settled();
  expect((await another(host)).found.backup.edits.text).toContain("\nGaia,");
});

test("an App that starts on another table points to the unsaved one", async () => {
  const { host } = await editing();
  const { editor } = await start(await host.launch("csv_open", { table: "menu.csv" }));
  await editor.reload();
  expect(editor.leftUnsaved.value).toEqual(["planets.csv"]);
  await editor.choose("planets.csv");
  await until(() => editor.sheet.value.backups.others.value.length === 1);
  expect(editor.leftUnsaved.value).toEqual([]);
});

test("a backup that fails is reported, and the edit can still be saved", async () => {
  const { host, folder, onDisk } = csvHost("chatgpt-web");
  writeFileSync(join(folder, ".csv-editor"), "not a folder");
  const { editor, sheet, draft } = await start(await asTable(host));
  type(sheet, 3, 0, "Terra");
  await draft.settled();
  expect(problemIn(editor)).toBe("Unsaved edits could not be backed up. Save before you leave.");
  await editor.save();
  expect(onDisk("planets.csv")).toContain("Terra");
});

test("restored edits replace no change made since", async () => {
  const { host, folder, onDisk } = await editing();
  const theirs = "Planet\nPluto\n";
  writeFileSync(join(folder, "planets.csv"), theirs);
  const { editor, draft, backups, found } = await another(host);
  await backups.restore(found, draft);
  await editor.save();
  expect([onDisk("planets.csv"), draft.get().conflict.text]).toEqual([theirs, theirs]);
});

test("restoring over newer edits sets them aside, in the backup too", async () => {
  const { host, original } = await editing();
  const { sheet, draft, backups, found } = await another(host);
  type(sheet, 4, 0, "Ares");
  await backups.restore(found, draft);
  const newer = [{ text: original.replace("Mars", "Ares"), from: "mine" }];
  expect([sheet.cell(3, 0), draft.get().setAside]).toEqual(["Terra", newer]);
  expect((await another(host)).found.backup.setAside).toEqual(newer);
});

test("another tab's edits can be restored after they were archived, and come back if it goes on", async () => {
  const { host, first } = await editing();
  const { backups, found } = await another(host);
  await backups.archive(found);
  expect(backups.others.value).toEqual([{ ...found, archived: true }]);

  await until(() => Date.now() > found.time);
  first.sheet.document.type("Gaia");
  await first.draft.settled();
  await backups.archive(found);
  expect(backups.others.value).toMatchObject([{ archived: false }]);
});

test("an archived backup goes after a week, and no other does", async () => {
  const { host, folder } = await editing();
  const [path] = backupsIn(folder).map((name) => join(folder, name));
  const stored = JSON.parse(readFileSync(path, "utf8"));
  const daysAgo = (days) => Date.now() - days * 86_400_000;
  const old = { a: { archivedAt: daysAgo(8) }, b: { archivedAt: daysAgo(6) }, c: {} };
  for (const [id, more] of Object.entries(old))
    writeFileSync(join(path, `../${id}.json`), JSON.stringify({ ...stored, time: daysAgo(99), ...more }));
  const { backups, found } = await another(host);
  await backups.archive(found);
  expect(backups.others.value.map(({ id }) => id)).toEqual([found.id, "b", "c"]);
});

test("a backup of the first release is offered", async () => {
  const { host, folder } = await editing();
  const edits = { text: "Planet\nPluto\n", version: "1" };
  writeFileSync(join(folder, backupsIn(folder)[0]), JSON.stringify(edits));
  expect((await another(host)).found.backup).toEqual({ edits, setAside: [] });
});

test("OpenWork is asked for no backup, which would spend or lack a click", async () => {
  const { folder, first } = await editing(asTable, "openwork-chat");
  await first.view.close();
  expect([first.sheet.backups, backupsIn(folder)]).toEqual([undefined, []]);
});
