import { cpSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createHost, fakeClock, folderFiles } from "@extgen/host";
import { memorySettingsStore } from "@extgen/sdk/server";
import { expect, onTestFinished, vi } from "vitest";
import { Chat } from "../../examples/csv-editor/app/chat.js";
import { connectEditor } from "../../examples/csv-editor/app/editor.js";
import { explain } from "../../examples/csv-editor/app/explain.js";
import { createServer } from "../../examples/csv-editor/server/server.js";
import { packagePath } from "../../generator/package-root.js";

export const html = async () => "<!doctype html><html><body></body></html>";
export const until = (condition) => vi.waitUntil(condition, { timeout: 20_000, interval: 5 });

export function copyOfSamples() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "extgen-examples-")));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(packagePath("examples/csv-editor/samples"), folder, { recursive: true });
  return folder;
}

export const backupsIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".json"));

/** A host that must have seen no violation by the end of the test, but of the rules in `broken`. */
export function strictHost({ broken = [], ...options }) {
  const host = createHost({ clock: fakeClock(), ...options });
  onTestFinished(async () => {
    const violations = host.violations.map(({ rule }) => rule);
    await host.close();
    expect(violations).toEqual(broken);
  });
  return host;
}

export function csvHost(profile, options = {}) {
  const folder = copyOfSamples();
  const store = memorySettingsStore();
  const server = () => createServer({ folder, store, html });
  const host = strictHost({ profile, server, files: folderFiles(folder), ...options });
  return { host, folder, onDisk: (name) => readFileSync(join(folder, name), "utf8") };
}

/** Runs the App in a view, up to its first table or error. */
export async function start(view) {
  const editor = await connectEditor({ transport: view.transport });
  const chat = new Chat(editor);
  await view.ready();
  await until(() => editor.sheet.value ?? editor.notice.value);
  const sheet = editor.sheet.value;
  await sheet?.document.draft.settled();
  return { view, editor, chat, sheet, draft: sheet?.document.draft };
}

/** The failure that the page shows. */
export function problemIn(editor) {
  const error = editor.sheet.value?.document.state.value.error;
  return error ? explain(error) : editor.notice.value?.text;
}

export function type(sheet, row, column, value) {
  sheet.moveTo({ row, column });
  sheet.startEditing(value);
}
