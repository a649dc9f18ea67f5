import { statSync } from "node:fs";
import { resolve } from "node:path";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { bundleApp } from "../../bundle-app.js";
import { folderStore } from "../../durable-settings/folder-store.js";
import { createServer, stateFolder } from "./server.js";

const [named] = process.argv.slice(2);
if (!named || !statSync(named, { throwIfNoEntry: false })?.isDirectory()) {
  console.error("Usage: main.ts FOLDER, where FOLDER exists and holds the tables");
  process.exit(2);
}

const folder = resolve(named);
const store = folderStore(stateFolder(folder));
// Bundled on each read, so reopening the App shows a change to its code.
const html = () => bundleApp(new URL("../app/main.tsx", import.meta.url), "CSV editor");

serveStdio(() => createServer({ folder, store, html }));
