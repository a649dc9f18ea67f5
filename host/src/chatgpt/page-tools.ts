import { isRecord, type Params } from "@extgen/sdk/internal";

/** A tool that an App registers through WebMCP. */
export interface PageTool {
  readonly name: string;
  readonly title?: string;
  readonly description: string;
  readonly inputSchema?: object;
  readonly annotations?: object;
  execute(input: Params, context: { signal: AbortSignal }): unknown;
}

/** Stands for a page's `document.modelContext`. */
export class PageModelContext {
  readonly #tools = new Map<string, PageTool>();
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get tools(): PageTool[] {
    return [...this.#tools.values()];
  }

  /** Aborting `signal` withdraws the tool. */
  registerTool(tool: PageTool, { signal }: { signal?: AbortSignal } = {}): void {
    const isText = (value: unknown) => typeof value === "string" && value !== "";
    if (
      !isRecord(tool) ||
      !isText(tool.name) ||
      !isText(tool.description) ||
      typeof tool.execute !== "function"
    ) {
      throw new TypeError("A tool needs a name, a description and an execute function.");
    }
    const { name } = tool;
    if (this.#tools.has(name)) {
      throw new DOMException(`A tool ${JSON.stringify(name)} is registered already.`, "InvalidStateError");
    }
    if (signal?.aborted) return;
    this.#tools.set(name, tool);
    signal?.addEventListener("abort", () => this.#tools.get(name) === tool && this.unregisterTool(name));
    this.#onChange();
  }

  unregisterTool(name: string): void {
    if (this.#tools.delete(name)) this.#onChange();
  }

  clearContext(): void {
    for (const { name } of this.tools) this.unregisterTool(name);
  }
}
