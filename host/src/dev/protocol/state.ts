import type { Severity } from "@extgen/sdk/internal";
import type { ReadResourceResult } from "@modelcontextprotocol/client";
import type { McpUiDisplayMode } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { ProfileName } from "../../core/registry.js";
import type { Answer, ArgumentsForm, Choice, Field, FieldIssue, Primitive } from "./fields.js";
import type { ShownFrame } from "./frame.js";
import type { IconName } from "./icons.js";
import type { LogLine } from "./messages.js";

declare const signature: unique symbol;

/** Names something that the page can have the host do. It stays the same for as long as that is offered. */
export type Handle<Input = void, Output = void> = string & { readonly [signature]: (input: Input) => Output };

/** What the page does once a command has run. */
export interface CommandAnswer {
  /** It has not run: it needs these arguments. */
  readonly needs?: ArgumentsForm;
  readonly notice?: string;
}

export interface CommandLook {
  readonly label: string;
  readonly icon?: IconName;
  /** A `data:` or `https:` address, shown in place of the icon. */
  readonly image?: string | undefined;
  readonly tooltip?: string | undefined;
  /** It is the chosen one of its list, or is switched on. */
  readonly current?: boolean;
  readonly disabled?: boolean;
}

export interface ShownCommand extends CommandLook {
  readonly run: Handle<{ args?: Record<string, unknown> }, CommandAnswer>;
}

export interface InputLook {
  readonly label: string;
  readonly placeholder?: string;
  /** The label of its button. With none, it is a filter, and runs as the user types. */
  readonly verb?: string;
  /** What a filter holds. */
  readonly value?: string;
  /** A list beside it, which is shown if it has several options. */
  readonly select?: { readonly label: string; readonly options: readonly Choice[] };
}

export interface ShownSection {
  readonly title: string;
  readonly action: ShownCommand | undefined;
  readonly rows: readonly ShownCommand[];
  readonly input: (InputLook & { run: Handle<{ text: string; choice?: string }, CommandAnswer> }) | undefined;
  readonly hint: string | undefined;
}

export interface Badge {
  readonly label: string;
  readonly tone?: "good" | "bad" | undefined;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface ShownFinding {
  readonly severity: Severity;
  readonly message: string;
  readonly fix: string;
  readonly location: string | undefined;
  readonly referenceAllows: boolean;
}

export interface ShownView {
  readonly kind: "view";
  readonly id: string;
  readonly isShown: boolean;
  readonly title: string;
  readonly subtitle: string;
  readonly frame: ShownFrame;
  /** Goes up when the App is to be loaded again. */
  readonly generation: number;
  readonly height: number | undefined;
  readonly border: boolean;
  readonly displayMode: McpUiDisplayMode;
  readonly over: "settings" | "form" | undefined;
  readonly badge: Badge | undefined;
  /** One with an icon shows only that. */
  readonly buttons: readonly ShownCommand[];
  readonly reload: ShownCommand;
  readonly close: ShownCommand;
  readonly resize: Handle<Size> | undefined;
  readonly lastLink: string | undefined;
  /** The likeliest cause first. */
  readonly findings: readonly ShownFinding[];
  readonly dismissFindings: Handle;
  /** Set once the App has started with a result that it had been given before, or that is old. */
  readonly oldResult: { readonly time: number; readonly rerun: ShownCommand | undefined } | undefined;
}

export interface Chip {
  readonly label: string;
  /** Ordinary text, as opposed to a labelled item. */
  readonly isText?: boolean;
  readonly image?: string | undefined;
}

export interface ShownMessage {
  readonly kind: "message";
  readonly id: string;
  readonly isShown: boolean;
  readonly sender: string;
  readonly items: readonly Chip[];
  readonly forModel: Handle<void, unknown>;
}

/** A call that mounted no App. */
export interface ShownCall {
  readonly kind: "call";
  readonly id: string;
  readonly isShown: boolean;
  readonly title: string;
  readonly status: "running" | "done" | "failed";
  /** Why there is no result. */
  readonly error: string | undefined;
  readonly result: Handle<void, Record<string, unknown>> | undefined;
}

export type TimelineItem = ShownView | ShownMessage | ShownCall;

export interface ShownContext {
  readonly groups: readonly {
    readonly title: string;
    readonly items: readonly (Chip & { readonly remove: Handle })[];
    readonly remove: Handle | undefined;
  }[];
  readonly forModel: Handle<void, unknown>;
  /** Differs whenever that does. */
  readonly version: string;
}

export interface DraftChip extends Chip {
  readonly id: string;
}

export interface DraftEdit {
  /** Text, and the ids of chips, in order. */
  readonly parts: readonly (string | { id: string })[];
  /** The ids of the items that others added, and that the page has taken in. */
  readonly seen: readonly string[];
}

export interface Mention extends DraftChip {
  readonly description: string | undefined;
}

export interface ShownComposer {
  /** `isNew` marks what an App has added since the user's last edit. */
  readonly draft: readonly (DraftChip & { readonly isNew: boolean })[];
  readonly edit: Handle<DraftEdit>;
  readonly submit: Handle<DraftEdit>;
  readonly search: Handle<{ query: string }, Mention[]> | undefined;
}

export interface ShownSetting {
  readonly field: Field;
  readonly value: unknown;
  readonly save: Handle<{ value: Primitive }>;
}

export interface ShownSettingButton {
  readonly title: string;
  readonly description?: string | undefined;
  readonly status?: { readonly text: string; readonly failed: boolean } | undefined;
  readonly command: ShownCommand;
}

export interface ShownSettings {
  readonly groups: readonly {
    readonly title: string;
    readonly items: readonly (ShownSetting | ShownSettingButton)[];
  }[];
  readonly close: Handle;
}

export interface ShownForm {
  readonly message: string;
  readonly fields: readonly Field[];
  /** `null` leaves a field out. */
  readonly submit: Handle<{ answers: Record<string, Answer | null> }, readonly FieldIssue[]>;
  readonly decline: Handle;
  readonly cancel: Handle;
  readonly addable: Handle<{ field: string }, readonly Choice[]>;
  readonly preview: Handle<{ field: string; value: string }, ReadResourceResult["contents"] | undefined>;
}

export type Layout = "chat" | "phone" | "tiles";

/** What the user can do under any host. */
export interface Actions {
  readonly restart: Handle<{ profile: ProfileName }>;
  readonly reconnect: Handle;
  readonly setTheme: Handle<{ theme: "light" | "dark" }>;
  readonly useReferenceCsp: Handle<{ isOn: boolean }>;
  readonly clearLog: Handle;
  readonly readDetail: Handle<{ line: number }, string>;
}

/** All that the page draws, apart from the log. A part is sent only when it has changed. */
export interface PageState {
  readonly actions: Actions;
  /** Counts the hosts that have been started. */
  readonly run: number;
  readonly profile: ProfileName;
  readonly profiles: readonly { readonly name: ProfileName; readonly title: string }[];
  readonly usesReferenceCsp: boolean;
  /** Null until it has been read. */
  readonly server: { readonly name: string; readonly protocol: string } | null;
  /** Why it can't be read, or why it is gone. */
  readonly failure: string | null;
  readonly layout: Layout;
  readonly welcome: { readonly advice: string; readonly starters: readonly ShownCommand[] };
  readonly sidebar: readonly ShownSection[];
  /** The conversation's is the first. */
  readonly tabs: readonly ShownCommand[];
  readonly timeline: readonly TimelineItem[];
  readonly context: ShownContext | null;
  readonly composer: ShownComposer | null;
  readonly settings: ShownSettings | null;
  readonly form: ShownForm | null;
  readonly problems: readonly (LogLine & { readonly count: number })[];
}
