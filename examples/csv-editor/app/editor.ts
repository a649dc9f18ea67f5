import {
  type ConnectOptions,
  connectApp,
  createDraft,
  type Draft,
  type DraftOptions,
  type ExtendedApp,
  type FileHandle,
  fileDraft,
  type HostContext,
} from "@extgen/sdk/app";
import { computed, signal } from "@preact/signals";
import {
  CreateResult,
  defaultPreferences,
  Listing,
  Location,
  Overview,
  type Preferences,
  tools,
} from "../shared/contract.js";
import { UserError } from "../shared/user-error.js";
import { Backups } from "./backups.js";
import { TableDocument } from "./document.js";
import { explain } from "./explain.js";
import { mergeRows } from "./merge.js";
import { Sheet } from "./sheet.js";
import { resultStorage, serverStorage } from "./storage.js";

type App = ExtendedApp<unknown, Overview>;

export async function connectEditor(options?: Pick<ConnectOptions, "transport">): Promise<Editor> {
  const ext = await connectApp({
    name: "CSV editor",
    version: "1.0.0",
    capabilities: { availableDisplayModes: ["inline", "fullscreen"] },
    output: Overview,
    ...options,
  });
  return new Editor(ext);
}

/** The App without its page, so that tests can run it on a simulated host in Node. */
export class Editor {
  readonly host = signal<HostContext | undefined>(undefined);
  readonly preferences = signal<Preferences>(defaultPreferences);
  readonly tables = signal<readonly string[] | undefined>(undefined);
  readonly sheet = signal<Sheet | undefined>(undefined);
  readonly file = signal<FileHandle | undefined>(undefined);
  readonly notice = signal<{ text: string; isError?: true } | undefined>(undefined);
  /** The host has no forms, so the page asks for a new table's name. */
  readonly asksForName = signal(false);
  /** Tables with a backup that this page has not opened. After a reload, it may start on another table. */
  readonly leftUnsaved = signal<readonly string[]>([]);
  /** Tables stay open behind the one that is shown, so that leaving one loses no edit. */
  private readonly sheets = new Map<string, Sheet>();

  constructor(readonly ext: App) {
    ext.hostContext.subscribe((context) => (this.host.value = context));
    ext.openai.file.subscribe((file) => {
      this.file.value = file;
      this.sheet.value = this.open(file.name, (options) => fileDraft(file, options));
    });
    ext.openai.deepLink.subscribe(({ url }) => void this.attempt(() => this.follow(url)));
    // A dashboard delivers a new result on each refresh.
    ext.toolOutput.subscribe((overview) => this.take(overview));
    ext.toolError.subscribe((error) => error && this.fail(error));
    // Closing is no reason to save what the user has not, so it only waits for the backups.
    ext.onTeardown(async () => {
      await Promise.all([...this.sheets.values()].map(({ document }) => document.draft.settled()));
    });
  }

  private readonly fail = (error: unknown): void => {
    this.notice.value = { text: explain(error), isError: true };
  };

  /** Runs an action, and shows the text that it resolves to, or why it failed. */
  async attempt(action: () => Promise<string | void>): Promise<void> {
    this.notice.value = undefined;
    try {
      const text = await action();
      if (text) this.notice.value = { text };
    } catch (error) {
      this.fail(error);
    }
  }

  private take({ tables, preferences, opened }: Overview): void {
    this.preferences.value = preferences;
    // A file's neighbours are not in the result that opens it.
    if (!this.file.value) this.tables.value = tables;
    const name = this.sheet.value?.document.name ?? opened?.name;
    if (name && !this.file.value) void this.show(name);
    if (this.ext.supports("serverTools")) this.browse().catch(this.fail);
  }

  private open(name: string, draftWith: (options: DraftOptions) => Draft): Sheet {
    // OpenWork runs one write for each click. That leaves none for a backup, or for saving again after a merge.
    const writesFreely =
      this.ext.supports("serverTools") && !/openwork/i.test(this.ext.hostInfo()?.name ?? "");
    const backups = writesFreely ? new Backups(this.ext, name) : undefined;
    const draft = draftWith(backups ? { backup: backups.own, merge: (texts) => mergeRows(texts, name) } : {});
    const sheet = new Sheet(new TableDocument(name, draft), this.preferences, backups);
    this.sheets.set(name, sheet);
    this.leftUnsaved.value = this.leftUnsaved.value.filter((other) => other !== name);
    backups?.find().catch(this.fail);
    return sheet;
  }

  private async show(name: string): Promise<Sheet> {
    const known = this.sheets.get(name);
    const storage = (this.ext.supports("serverTools") ? serverStorage : resultStorage)(this.ext, name);
    const sheet = known ?? this.open(name, (options) => createDraft(storage, options));
    this.sheet.value = sheet;
    await (known ? sheet.document.draft.reload() : sheet.document.draft.settled());
    return sheet;
  }

  private async browse(): Promise<void> {
    const result = await this.ext.callTool(tools.browse, {}, { output: Listing });
    this.tables.value = result.structuredContent.tables;
    this.preferences.value = result.structuredContent.preferences;
    this.leftUnsaved.value = result.structuredContent.unsaved.filter((name) => !this.sheets.has(name));
  }

  /** Anyone can write a link, so it only ever chooses what is shown. */
  private async follow(url: string): Promise<void> {
    const { pathname, searchParams } = new URL(url, "https://app.invalid");
    if (pathname === "/") return;
    const [, name] = /^\/tables\/([^/]+)$/.exec(pathname) ?? [];
    if (!name) throw new UserError(`This link leads to no table: ${url}`);
    const sheet = await this.show(decodeURIComponent(name));
    if (!sheet.document.state.value.loaded) return;
    sheet.document.stopTyping();
    sheet.filter.value = searchParams.get("filter") ?? "";
    const row = searchParams.get("row");
    if (row) sheet.moveTo({ row: sheet.rowNumbered(Number(row)), column: 0 });
  }

  hasChanges(name: string): boolean {
    return this.sheets.get(name)?.document.state.value.dirty ?? false;
  }

  /** An App may write only the file that it was opened with, so the host opens any other. */
  choose(name: string): Promise<void> {
    if (this.file.value) return this.openAsFile(name);
    return this.attempt(async () => {
      await this.show(name);
    });
  }

  openAsFile(table: string): Promise<void> {
    return this.attempt(async () => {
      const result = await this.ext.callTool(tools.locate, { table }, { output: Location });
      await this.ext.openai.openFile(result.structuredContent);
    });
  }

  /** Never on a timer or on focus: on OpenWork such a call could use up the click that was meant for Save. */
  reload(): Promise<void> {
    return this.attempt(async () => {
      const sheet = this.sheet.value;
      await Promise.all([this.browse(), sheet?.document.draft.reload(), sheet?.backups?.find()]);
    });
  }

  /** A failure or a conflict shows in the draft's state. */
  save(): Promise<void> {
    return this.attempt(async () => {
      const document = this.sheet.value?.document;
      document?.stopTyping();
      if (!document?.state.value.dirty) return undefined;
      return (await document.draft.save()) ? `Saved ${document.name}` : undefined;
    });
  }

  /** Without a name, the server asks with a form where the host has them. */
  create(name?: string): Promise<void> {
    return this.attempt(async () => {
      const result = await this.ext.callTool(tools.create, { name }, { output: CreateResult });
      const { outcome, name: created } = result.structuredContent;
      this.asksForName.value = outcome === "needs-name";
      if (!created) return undefined;
      await Promise.all([this.browse(), this.show(created)]);
      return `Created ${created}`;
    });
  }

  /** The mode that the user can switch to, if the host has another. */
  readonly otherMode = computed(() => {
    const other = this.host.value?.displayMode === "fullscreen" ? "inline" : "fullscreen";
    return this.host.value?.availableDisplayModes?.includes(other) ? other : undefined;
  });

  switchMode(): Promise<void> {
    return this.attempt(async () => {
      if (this.otherMode.value) await this.ext.requestDisplayMode({ mode: this.otherMode.value });
    });
  }
}
