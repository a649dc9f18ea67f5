import type { Params } from "@extgen/sdk/internal";
import type { McpUiDownloadFileParams, McpUiMessageParams } from "@extgen/sdk/mcp-apps";
import { Ring } from "../core/ring.js";

type ContentBlock = McpUiMessageParams["content"][number];

/** What one App has last given the model. */
export interface AppContext {
  readonly view: string;
  readonly content?: ContentBlock[] | undefined;
  readonly structuredContent?: Params | undefined;
}

/** A message that an App sent as the user. */
export interface AppMessage {
  readonly view: string;
  readonly content: ContentBlock[];
  /** What the model got along with it. */
  readonly context: AppContext[];
}

/** A file that an App asked the host to save. Nothing is written or fetched. */
export interface Download {
  readonly view: string;
  /** The last segment of its URI, with nothing that could lead to another folder. */
  readonly name: string;
  readonly item: McpUiDownloadFileParams["contents"][number];
}

const maxKept = 1000;

function fileNameOf(item: Download["item"]): string {
  const [path = ""] = (item.type === "resource" ? item.resource.uri : item.uri).split(/[?#]/, 1);
  const segment = path.split(/[/\\]|%2f|%5c/i).at(-1) ?? "";
  return segment.replace(/[\p{Cc}:]/gu, "_").replace(/^\.+/, "") || "download";
}

/** What Apps have given the user and the model. */
export class Conversation {
  readonly #messages = new Ring<AppMessage>(maxKept);
  readonly #downloads = new Ring<Download>(maxKept);
  readonly #contexts = new Map<string, AppContext>();
  readonly #onChange: (view: string) => void;

  constructor(onChange: (view: string) => void) {
    this.#onChange = onChange;
  }

  get messages(): AppMessage[] {
    return this.#messages.toArray();
  }

  get modelContext(): AppContext[] {
    return [...this.#contexts.values()];
  }

  get downloads(): Download[] {
    return this.#downloads.toArray();
  }

  post(view: string, content: ContentBlock[]): void {
    this.#messages.push({ view, content, context: this.modelContext });
    this.#onChange(view);
  }

  /** Each update takes the place of the view's last one, so an empty one leaves nothing. */
  setContext(context: AppContext): void {
    if (context.content?.length || context.structuredContent) this.#contexts.set(context.view, context);
    else this.#contexts.delete(context.view);
    this.#onChange(context.view);
  }

  download(view: string, items: readonly Download["item"][]): void {
    for (const item of items) this.#downloads.push({ view, name: fileNameOf(item), item });
    this.#onChange(view);
  }
}
