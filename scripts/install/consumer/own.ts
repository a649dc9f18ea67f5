// Runs an App against the stub host of a user's spec. It compiles only where those packages are installed.
import assert from "node:assert/strict";
import { connectApp, extendApp } from "@extgen/sdk/app";
import { createNotesStub } from "@extgen/sdk/host";
import { App } from "@modelcontextprotocol/ext-apps";

const stub = createNotesStub({ handlers: { notesPin: ({ title }) => ({ noteId: `note for ${title}` }) } });
const app = new App({ name: "notes", version: "1.0.0" }, {}, { autoResize: false });
const { notes } = extendApp(app);
await app.connect(stub.transport);

assert.deepEqual(await notes.notesPin({ title: "tea" }), { noteId: "note for tea" });
// @ts-expect-error The spec has no such colour.
await assert.rejects(notes.notesPin({ title: "tea", colour: "red" }), { code: "invalid-params" });
await app.close();

const ext = await connectApp({ name: "notes", version: "1.0.0", transport: stub.transport });
assert.deepEqual(await ext.notes.notesPin({ title: "rye" }), { noteId: "note for rye" });
await stub.close();
