import type { DeepLinkHostState } from "@extgen/sdk/openai";
import type { OpenableEntrypoint } from "@extgen/sdk/openai-internal";
import type { Ids } from "../core/ids.js";
import type { View } from "../core/view.js";
import { AttachedContext } from "./conversation/attached-context.js";
import type { Thread } from "./conversation/thread.js";
import type { OpenedFileInfo } from "./files/opened-file.js";

/** What opened an App: the model, an entrypoint, a button in settings, or a preview in a form. */
export type Origin = "model" | OpenableEntrypoint["type"] | "settings" | "preview";

/** One instance of an App: all that stays when its view is closed and mounted again. */
export class Instance<HostView extends View = View> {
  readonly origin: Origin;
  readonly file: OpenedFileInfo | undefined;
  readonly attached: AttachedContext;
  /** Its newest view, which may be closed. */
  view: HostView | undefined;
  deepLink: DeepLinkHostState | undefined;
  #thread: Thread;

  constructor(origin: Origin, thread: Thread, nextId: Ids, file?: OpenedFileInfo) {
    this.origin = origin;
    this.file = file;
    this.attached = new AttachedContext(nextId);
    this.#thread = thread;
  }

  get thread(): Thread {
    return this.#thread;
  }

  get liveView(): HostView | undefined {
    const state = this.view?.state;
    return state === "waiting" || state === "open" ? this.view : undefined;
  }

  moveTo(thread: Thread): void {
    if (thread === this.#thread) return;
    if (this.#thread.contexts.delete(this.attached)) thread.contexts.add(this.attached);
    this.#thread = thread;
  }
}
