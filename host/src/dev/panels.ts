import type { Awaitable, Params } from "@extgen/sdk/internal";
import type { ContentBlock, ReadResourceResult, ResourceLink } from "@modelcontextprotocol/client";
import type { View } from "../core/view.js";
import type { Answer, Choice, Field, FieldIssue, Primitive } from "./protocol/fields.js";
import type { Badge, Chip, CommandLook, InputLook, Size } from "./protocol/state.js";

/** A view is brought to the front, and a string is shown as a notice. So is the message of an error. */
export type Outcome = View | string | void;

/** A row, a tab or a button. While it runs, pressing it again does nothing. */
export interface Command extends CommandLook {
  /** Tells it from the others of its list, from one drawing to the next. Defaults to `label`. */
  readonly key?: string;
  /** The JSON Schema of an object. The user fills it in first, and `run` gets it. */
  readonly input?: object | undefined;
  /** What the fields of `input` start with. */
  readonly initial?: Params | undefined;
  /** The label of the button beneath those fields. Defaults to "Call". */
  readonly verb?: string;
  run(args: Params): Awaitable<Outcome>;
}

/** One line of text in the sidebar. */
export interface Input extends InputLook {
  run(text: string, choice: string | undefined): Awaitable<Outcome>;
}

export interface Section {
  readonly title: string;
  /** It stands below the model's tools, and not above them. */
  readonly isBelowTools?: boolean;
  /** An icon beside the title. */
  readonly action?: Command | undefined;
  readonly rows: readonly Command[];
  readonly input?: Input | undefined;
  readonly hint?: string | undefined;
}

/** What surrounds a view's frame. */
export interface Card {
  /** Defaults to the view's own. */
  readonly title?: string | undefined;
  /** Defaults to the name of its tool. */
  readonly subtitle?: string | undefined;
  /** A `good` one is not shown while something is wrong with the App. */
  readonly badge?: Badge | undefined;
  readonly buttons?: readonly Command[];
  /** The id of the thread that it belongs to. */
  readonly thread?: string;
  /** The label of its tab while it is fullscreen. False if one of the family's own tabs leads to it. */
  readonly tab?: string | false | undefined;
  /** Shows it in a dialog over the settings or over the form. */
  readonly over?: "settings" | "form" | undefined;
  /** Its frame has this size now, in pixels. */
  onResize?(size: Size): Awaitable<void>;
  /** For a host that must judge the App's new document: mounts it, with the same result, in a new view. */
  readonly remount?: () => Promise<View>;
  /** Runs the tool anew, in a new view. Without this, an old result is only marked as one. */
  readonly rerun?: (() => Awaitable<View>) | undefined;
}

export interface Message {
  readonly id: string;
  /** Such as "You". */
  readonly sender: string;
  readonly items: readonly Chip[];
  readonly forModel: unknown;
}

export interface ContextItem extends Chip {
  readonly id: string;
  remove(): Awaitable<void>;
}

export interface ContextGroup {
  readonly title: string;
  readonly items: readonly ContextItem[];
  remove?(): Awaitable<void>;
}

/** What Apps have attached for the model. */
export interface ModelContext {
  readonly groups: readonly ContextGroup[];
  readonly forModel: unknown;
}

export interface DraftItem extends Chip {
  readonly block: ContentBlock;
}

export interface Composer {
  readonly draft: readonly DraftItem[];
  /** The user has edited the draft. `draft` must then hold these very blocks. */
  setDraft(blocks: readonly ContentBlock[]): void;
  submit(): void;
  /** With this, `@` opens a picker. */
  readonly search?: ((query: string) => Promise<readonly ResourceLink[]>) | undefined;
}

export interface Setting {
  readonly field: Field;
  readonly value: unknown;
  /** Rejects with the reason, which is shown beside the field. */
  save(value: Primitive): Promise<void>;
}

export interface SettingButton {
  readonly title: string;
  readonly description?: string | undefined;
  readonly status?: { readonly text: string; readonly failed: boolean } | undefined;
  readonly command: Command;
}

export interface SettingsSheet {
  readonly groups: readonly {
    readonly title: string;
    readonly items: readonly (Setting | SettingButton)[];
  }[];
  close(): void;
}

export interface Form {
  readonly id: string;
  readonly message: string;
  readonly fields: readonly Field[];
  /** Returns what is wrong with the answers. With nothing wrong, they have been sent. */
  submit(answers: Readonly<Record<string, Answer | undefined>>): readonly FieldIssue[];
  decline(): void;
  cancel(): void;
  /** What the user can add to a field that has `upload`. */
  addable?(field: string): Promise<readonly Choice[]>;
  /** Looks closer at a choice that has `hasPreview`. Resolves to nothing if that opens a view. */
  preview?(field: string, value: string): Promise<ReadResourceResult["contents"] | undefined>;
}
