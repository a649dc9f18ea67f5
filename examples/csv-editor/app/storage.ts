import type { ExtendedApp, FileContents, FileHandle } from "@extgen/sdk/app";
import { SaveResult, Snapshot, tools } from "../shared/contract.js";
import type { Storage } from "./document.js";

export const snapshotOf = (contents: FileContents): Snapshot => ({
  text: contents.text(),
  version: contents.etag,
  writable: contents.writable,
});

export function fileStorage(file: FileHandle): Storage {
  const read = async () => snapshotOf(await file.read());
  return {
    read,
    async write(text, version) {
      const result = await file.write(text, { ifMatch: version });
      if (result.outcome === "too-large")
        throw new Error(`Not saved: this host writes at most ${result.maxBytes} bytes.`);
      return result.outcome === "saved" ? { version: result.etag } : { theirs: await read() };
    },
  };
}

export function serverStorage({ callTool }: Pick<ExtendedApp, "callTool">, table: string): Storage {
  return {
    read: async () => (await callTool(tools.read, { table }, { output: Snapshot })).structuredContent,
    // One call and none before it: on OpenWork a click pays for just one.
    async write(text, version) {
      const result = await callTool(tools.save, { table, text, version }, { output: SaveResult });
      const { outcome, snapshot } = result.structuredContent;
      return outcome === "saved" ? { version: snapshot.version } : { theirs: snapshot };
    },
  };
}
