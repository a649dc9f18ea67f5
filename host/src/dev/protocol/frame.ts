export const framePath = "/frame/";

/** In pixels, until an App says how high it is. */
export const usualHeight = 320;

/** What the host's profile lets a frame do. */
export interface FrameFeatures {
  /** The tokens of the `sandbox` attribute. */
  readonly sandbox: string;
  readonly modelContext: boolean;
}

/** What a page needs to show an App. */
export interface ShownFrame {
  /** A secret that opens this one document and nothing else. */
  readonly key: string;
  readonly port: number;
  readonly sandbox: string;
}

/** A place in a script, as the browser names it. */
export interface Position {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** What the frame script tells the host. */
export type Signal =
  | { type: "hello" | "click" | "scripted-click" | "blur" | "form-blocked" | "escape" }
  | { type: "csp"; directive: string; blocked: string; sample: string; at?: Position }
  | { type: "load-failed"; element: string; address: string }
  | { type: "script-error"; message: string; stack?: string; at?: Position }
  | { type: "register-tool"; id: number; tool: unknown }
  | { type: "withdraw-tool"; id: number }
  | { type: "tool-answer"; call: number; result?: unknown; error?: string };

export type SignalOf<Type> = Extract<Signal, { type: Type }>;

/** What the host tells the frame script. */
export type Order =
  | { type: "tool-registered"; id: number; error?: { name: string; message: string } }
  | { type: "call-tool"; id: number; call: number; input: unknown };

/** The frame script and the App post from one window. Only the script knows `seal`. */
export interface SealedSignal {
  readonly seal: string;
  readonly signal: Signal;
}

/** `frame` is a frame's key, which no frame of an earlier host shares. */
export type ToFrame =
  | { type: "to-frame"; frame: string; message: unknown }
  | { type: "to-frame-script"; frame: string; order: Order };

export type FromFrame =
  | { type: "from-frame"; frame: string; message: unknown }
  | { type: "from-frame-script"; frame: string; signal: unknown };
