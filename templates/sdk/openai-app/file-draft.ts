import { createDraft } from "../app-runtime/draft.js";
import type { Draft, DraftOptions, DraftStorage, Snapshot } from "../app-runtime/draft-types.js";
import { refusal } from "./errors.js";
import type { FileContents } from "./file-contents.js";
import type { FileHandle } from "./opened-file.js";

const snapshotOf = (contents: FileContents): Snapshot => ({
  text: contents.text(),
  version: contents.etag,
  writable: contents.writable,
});

function fileStorage(file: FileHandle): DraftStorage {
  return {
    read: async () => snapshotOf(await file.read()),
    watch: (listener) => file.watch((contents) => listener(snapshotOf(contents))),
    async write(text, ifMatch) {
      const result = await file.write(text, { ifMatch });
      switch (result.outcome) {
        case "saved":
          return { version: result.etag };
        case "conflict":
          return "conflict";
        case "too-large":
          throw refusal("too-large", `Not saved: the host takes at most ${result.maxBytes} bytes`);
      }
    },
  };
}

const drafts = new WeakMap<FileHandle, Draft>();

/**
 * The draft of the opened file. A file has one until it is closed, so edits outlive a component and
 * a hot reload. The options of the first call count.
 */
export function fileDraft(file: FileHandle, options?: DraftOptions): Draft {
  const known = drafts.get(file);
  if (known) return known;
  const draft = createDraft(fileStorage(file), options);
  const shared: Draft = {
    ...draft,
    close() {
      if (drafts.get(file) === shared) drafts.delete(file);
      return draft.close();
    },
  };
  drafts.set(file, shared);
  return shared;
}
