import type { Awaitable, Params } from "@extgen/sdk/internal";
import type { CallToolResult } from "@modelcontextprotocol/client";
import type { Host } from "../core/host.js";
import type { View } from "../core/view.js";
import type { PreviewOptions } from "./options.js";
import type {
  Card,
  Command,
  Composer,
  Form,
  Message,
  ModelContext,
  Section,
  SettingsSheet,
} from "./panels.js";
import type { Layout } from "./protocol/state.js";
import type { FrameHooks } from "./sandbox/hooks.js";

/**
 * A family's part of the preview. It runs in Node, and describes its panels as data that the prebuilt
 * page draws. With none, a family gets the tools of the server and their Apps.
 */
export interface FamilyPreview<FamilyHost extends Host = Host> {
  /** What to add to the preview's options to make the host. */
  hostOptions?(options: PreviewOptions): object;
  /** Called once for each view, in the preview and in `check --render`. */
  frame?(view: FamilyHost["views"][number]): FrameHooks;
  /** Called once for each host that the preview starts. */
  panels?(host: FamilyHost, page: PreviewPage): Panels<FamilyHost["views"][number]>;
}

/** What the page shows of one host. It asks again after each command, and whenever the host changes. */
export interface Panels<FamilyView extends View = View> {
  /** A sentence for an empty conversation. */
  readonly advice?: string;
  /** Defaults to `chat`. */
  readonly layout?: Layout;
  /** Reads what the server offers, once it is connected and whenever its tools change. */
  load?(): Promise<void>;
  sidebar?(): readonly Section[];
  /** The quickest ways to an App, for an empty conversation. */
  starters?(): readonly Command[];
  /** The tabs that stand before those of the fullscreen Apps. */
  tabs?(): readonly Command[];
  card?(view: FamilyView): Card;
  /** The id of the thread that is shown, in a host that has several. */
  thread?(): string;
  /** Those of that thread, oldest first. */
  messages?(): readonly Message[];
  context?(): ModelContext | undefined;
  composer?(): Composer;
  /** The settings, while they are open. */
  settings?(): SettingsSheet | undefined;
  /** The form that waits for the user. */
  form?(): Form | undefined;
  /** Calls a tool that has no App, as the model would. Without this, such tools are not listed. */
  callTool?(name: string, args: Params): Promise<CallToolResult>;
  /** Calls a tool that has an App. Defaults to `host.launch`. */
  launch?(name: string, args: Params): Awaitable<FamilyView>;
  /** The host is about to close. */
  close?(): void;
}

/** What a family's panels can do to the page. */
export interface PreviewPage {
  readonly options: PreviewOptions;
  /** The fullscreen view in front. Undefined while the conversation shows. */
  readonly front: View | undefined;
  /** Draws the panels again, after a change that the host doesn't report. */
  changed(): void;
  /** Puts the view that `mountNext` gives in the place of `old`, which then closes. */
  replace(old: View, mountNext: () => Awaitable<View>): Promise<View>;
  /** Shows a card in the conversation, with what `run` resolves to or why it failed. */
  showResult(title: string, run: () => Promise<unknown>): Promise<void>;
}
