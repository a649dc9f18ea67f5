import type { Order } from "./frame.js";
import type { PageState } from "./state.js";

export interface LogLine {
  readonly id: number;
  readonly time: number;
  readonly level: "info" | "warning" | "error";
  /** A route such as "app → host", or a mark such as "CSP". */
  readonly tag: string;
  readonly title: string;
  readonly summary: string;
  readonly detail: string | undefined;
}

export const maxLogLines = 1000;

/** The code with which a page's socket is closed when another page connects. */
export const takenOver = 4000;

export type ToPage =
  /** A catalogue can list a large folder, so it is left out while it stays the same. */
  | { type: "state"; state: PageState; sameCatalogue: boolean }
  | { type: "log"; lines: readonly LogLine[] }
  | { type: "answer"; id: number; value?: unknown; error?: string }
  /** `frame` is a view's address, which no view of an earlier host shares. */
  | { type: "to-frame"; frame: string; message: unknown }
  | { type: "to-frame-script"; frame: string; order: Order };

export type FromPage =
  | { type: "action"; id: number; name: string; input: unknown }
  | { type: "from-frame"; frame: string; message: unknown }
  | { type: "from-frame-script"; frame: string; signal: unknown };
