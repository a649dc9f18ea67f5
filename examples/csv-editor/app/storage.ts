import type { ExtendedApp, FileContents, FileHandle } from "@extgen/sdk/app";
import type { z } from "zod";
import { SaveResult, Snapshot, tools } from "../shared/contract.js";
import type { Storage } from "./document.js";

type Caller = Pick<ExtendedApp, "callTool">;

/** Resolves to a tool's data, and rejects with the message of a tool that failed. */
export async function call<Data>(
  ext: Caller,
  schema: z.ZodType<Data>,
  ...request: Parameters<Caller["callTool"]>
): Promise<Data> {
  const { isError, content, structuredContent } = await ext.callTool(...request);
  if (isError) throw new Error(content[0]?.text ?? "The server reported an error.");
  return schema.parse(structuredContent);
}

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

export function serverStorage(ext: Caller, table: string): Storage {
  return {
    read: () => call(ext, Snapshot, tools.read, { table }),
    // One call and none before it: on OpenWork a click pays for just one.
    async write(text, version) {
      const { outcome, snapshot } = await call(ext, SaveResult, tools.save, { table, text, version });
      return outcome === "saved" ? { version: snapshot.version } : { theirs: snapshot };
    },
  };
}
