import { useEffect, useState } from "react";
import type { Draft, DraftOptions } from "../app-runtime/draft-types.js";
import type { ModelContextHostState } from "../openai/types/index.js";
import { fileDraft } from "../openai-app/file-draft.js";
import type { FileHandle } from "../openai-app/opened-file.js";
import { type DraftView, useDraft } from "../react-runtime/draft-hook.js";
import { useListener, useLive } from "../react-runtime/live.js";
import { useApp } from "../react-runtime/provider.js";

/** Calls `listener`, with what is left, when the user removes context that the app attached. */
export function useContextRemoved(listener: (remaining: ModelContextHostState) => unknown): void {
  useListener(useApp().openai.onContextRemoved, listener);
}

/** The file that the app was opened with, if any. */
export const useFile = (): FileHandle | undefined => useLive(useApp().openai.file);

/** The draft of the opened file. Every component gets the same one, and it outlives them all. */
export function useFileDraft(options?: DraftOptions): (DraftView & { file: FileHandle }) | undefined {
  const file = useFile();
  const [firstOptions] = useState(options);
  const [opened, setOpened] = useState<{ file: FileHandle; draft: Draft }>();
  useEffect(() => {
    if (file) setOpened({ file, draft: fileDraft(file, firstOptions) });
  }, [file, firstOptions]);
  const view = useDraft(opened?.file === file ? opened?.draft : undefined);
  return file && view && { ...view, file };
}
