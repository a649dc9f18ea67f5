import type { Client } from "../openai/client.js";
import { checkFileInput } from "../openai/client/checks.js";
import * as operations from "../openai/client/operations.js";
import * as slots from "../openai/client/slots.js";
import type {
  FileInput,
  ResourceReadOptions,
  ResourceWriteParams,
  ResourceWriteResult,
} from "../openai/types/index.js";
import { toolInputOf } from "../app-runtime/tool-values.js";
import type { Connection } from "../app-runtime/connection.js";
import type { RequestOptions } from "../app-runtime/json-rpc.js";
import { checkOutgoing, exchange } from "../app-runtime/operations.js";
import { toBase64 } from "../runtime/base64.js";
import { derived, type Live } from "../runtime/live.js";
import { KeyedQueue } from "../runtime/keyed-queue.js";
import { refusal } from "./errors.js";
import { contentsOf, type FileContents } from "./file-contents.js";
import { fileWatcher, type Watch } from "./file-watch.js";

export type FileData = string | Uint8Array;

/** Either the ETag of the version that was edited, or leave to replace whatever is there. */
export type WriteCondition =
  { ifMatch: string | undefined; overwrite?: never } | { overwrite: true; ifMatch?: never };

/** The file that a file entrypoint was opened with. */
export interface FileHandle extends Readonly<FileInput["file"]> {
  /** Asks for a blob by default, since a host that sends text may have replaced bytes that are not UTF-8. */
  read(this: void, options?: Partial<ResourceReadOptions> & RequestOptions): Promise<FileContents>;
  /** Only the outcome `saved` means that it was written. Rejects when the file is not writable. */
  write(this: void, data: FileData, options: WriteCondition & RequestOptions): Promise<ResourceWriteResult>;
  /**
   * Reads the file, and writes what `change` makes of it unless someone else has written meanwhile.
   * Then it starts over, so `change` may run up to `attempts` times (5) before the outcome is `conflict`.
   */
  update(
    this: void,
    change: (current: FileContents) => FileData | Promise<FileData>,
    options?: { attempts?: number } & RequestOptions,
  ): Promise<ResourceWriteResult>;
  /** Calls the listener with the current contents and with each new version. Resolves to the function that stops it. */
  readonly watch: Watch;
}

export interface FileAccess {
  /** Set when a file entrypoint opened the app. */
  readonly file: Live<FileHandle>;
  /** Sends `openai/resources/write`, to the opened file alone and only if it is writable. `file` is the easier way. */
  readonly writeResource: Client["writeResource"];
}

const defaultAttempts = 5;

const isFileInput = (input: unknown): input is FileInput => checkFileInput(input).length === 0;

function writeParams(uri: string, data: FileData, ifMatch: string | undefined): ResourceWriteParams {
  const params: ResourceWriteParams =
    typeof data === "string" ? { uri, text: data } : { uri, blob: toBase64(data) };
  // Assigned and not spread, so that the compiler checks the field's name.
  if (ifMatch !== undefined) params.ifMatch = ifMatch;
  return params;
}

const notWritable = ({ name }: FileInput["file"]) =>
  refusal("not-writable", `${name} is not writable`, "write-needs-writable");

export function fileAccess(client: Client, connection: Connection): FileAccess {
  /** By URI, as of the last read. */
  const writable = new Map<string, boolean>();
  // Otherwise a slow write could land on top of a later one.
  const writes = new KeyedQueue();

  async function writeResource(params: ResourceWriteParams, options?: RequestOptions) {
    checkOutgoing(connection, operations.writeResource, params);
    return writes.run(file, async () => {
      const opened = file.get();
      if (opened?.resourceUri !== params.uri) {
        throw refusal("not-opened-file", `${params.uri} is not the opened file`, "write-opened-file-only");
      }
      if (!(writable.get(params.uri) ?? (await opened.read(options)).writable)) throw notWritable(opened);
      return exchange(connection, operations.writeResource, params, options);
    });
  }

  function open(input: FileInput["file"]): FileHandle {
    const uri = input.resourceUri;
    const updates = new KeyedQueue();

    const read: FileHandle["read"] = async ({ representation = "blob", ...options } = {}) => {
      connection.require("resources/read", slots.resourceCapability.path);
      const params = client.withReadOptions({ uri }, { representation });
      const contents = contentsOf(
        await connection.request("resources/read", params, options),
        uri,
        client.readResourceMetadata,
      );
      writable.set(uri, contents.writable);
      return contents;
    };

    const write: FileHandle["write"] = async (data, given) => {
      // Untyped callers may give no options at all.
      const { ifMatch, overwrite, ...options } = { ...given };
      if (ifMatch === undefined && !overwrite) {
        // That the file is not writable says more, and is why a host may give no ETag.
        if (writable.get(uri) === false) throw notWritable(input);
        throw refusal("no-etag", "Without an ETag, a write needs overwrite: true");
      }
      return writeResource(writeParams(uri, data, ifMatch), options);
    };

    const update: FileHandle["update"] = (change, { attempts = defaultAttempts, ...options } = {}) =>
      updates.run(uri, async () => {
        for (let attempt = 1; ; attempt++) {
          const current = await read(options);
          const result = await write(await change(current), { ...options, ifMatch: current.etag });
          if (result.outcome !== "conflict" || !(attempt < attempts)) return result;
        }
      });

    return { ...input, read, write, update, watch: fileWatcher(connection, uri, read) };
  }

  let last: FileHandle | undefined;
  const file = derived(toolInputOf(connection), connection.report, (input) =>
    // The model can pass `file` to a tool on any host.
    client.features.fileResources() !== false &&
    isFileInput(input) &&
    input.file.resourceUri !== last?.resourceUri
      ? (last = open(input.file))
      : undefined,
  );
  return { file, writeResource };
}
