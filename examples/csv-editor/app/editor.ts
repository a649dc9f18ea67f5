import { type ExtendedApp, extendApp, type FileHandle, needsClick } from "@extgen/sdk/app";
import { messageOf } from "@extgen/sdk/runtime";
import { App, type McpUiHostContext } from "@modelcontextprotocol/ext-apps";
import { computed, signal } from "@preact/signals";
import {
  CreateResult,
  defaultPreferences,
  Location,
  Overview,
  type Preferences,
  type Snapshot,
  tools,
} from "../shared/contract.js";
import { BackupKeeper } from "./backup.js";
import { type Storage, TableDocument } from "./document.js";
import { Sheet } from "./sheet.js";
import { fileStorage, serverStorage, snapshotOf } from "./storage.js";

const formTimeoutMs = 30 * 60_000;

/** The App without its page, so that tests can run it on a simulated host in Node. */
export class Editor {
  readonly app: App;
  readonly ext: ExtendedApp<unknown, Overview>;
  readonly host = signal<McpUiHostContext>({});
  readonly preferences = signal<Preferences>(defaultPreferences);
  readonly tables = signal<readonly string[] | undefined>(undefined);
  readonly sheet = signal<Sheet | undefined>(undefined);
  readonly file = signal<FileHandle | undefined>(undefined);
  readonly notice = signal<{ text: string; isError?: true } | undefined>(undefined);
  /** The host has no forms, so the page asks for a new table's name. */
  readonly asksForName = signal(false);
  /** Tables stay open behind the one that is shown, so that leaving one loses no edit. */
  private readonly sheets = new Map<string, Sheet>();
  private readonly keepers = new Map<string, BackupKeeper>();
  /** The table that the user chose last. A slower read of another must not take its place. */
  private chosen: string | undefined;

  readonly editable = computed(
    () =>
      this.sheet.value?.document.writable.value === true &&
      (this.file.value !== undefined || this.ext.supports("serverTools") === true),
  );

  constructor(options?: { autoResize: boolean }) {
    const capabilities = { availableDisplayModes: ["inline" as const, "fullscreen" as const] };
    this.app = new App({ name: "CSV editor", version: "1.0.0" }, capabilities, options);
    this.ext = extendApp(this.app, { output: Overview, onError: (error) => this.fail(error) });
    // Closing is no reason to write to the table what the user has not saved, so it goes to a backup.
    this.app.onteardown = async () => {
      for (const { document } of this.sheets.values()) document.commitDraft();
      await Promise.allSettled([...this.keepers.values()].map((keeper) => keeper.keep()));
      return {};
    };
    this.app.onhostcontextchanged = (changes) => {
      this.host.value = { ...this.host.value, ...changes };
    };
  }

  async connect(transport?: Parameters<App["connect"]>[0]): Promise<void> {
    await this.app.connect(transport);
    this.host.value = this.app.getHostContext() ?? {};
    const { toolOutput, toolResult, openai } = this.ext;
    // These two come first, since they choose the table.
    openai.file.subscribe((file) => void this.attempt(() => this.watch(file)));
    openai.deepLink.subscribe(({ url }) => void this.attempt(() => this.follow(url)));
    // A dashboard delivers a new result on each refresh.
    toolOutput.subscribe((overview) => this.take(overview));
    toolResult.subscribe(
      ({ isError, content }) => isError && this.fail(content[0]?.text ?? "The tool failed."),
    );
  }

  private fail(error: unknown): void {
    const text = needsClick(error)
      ? "Nothing was written: this host needs a click, so press the button itself."
      : messageOf(error);
    this.notice.value = { text, isError: true };
  }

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
    if (!opened) return;
    this.chosen ??= opened.name;
    this.receive(opened.name, serverStorage(this.ext, opened.name), opened.snapshot);
  }

  private receive(name: string, storage: Storage, snapshot: Snapshot): Sheet {
    const sheet =
      this.sheets.get(name) ?? new Sheet(new TableDocument(name, storage, snapshot), this.preferences);
    this.sheets.set(name, sheet);
    sheet.document.receive(snapshot);
    if (this.keepsBackups && !this.keepers.has(name))
      this.keepers.set(name, new BackupKeeper(sheet.document, this.ext, (error) => this.fail(error)));
    if (name === this.chosen) this.sheet.value = sheet;
    return sheet;
  }

  /** OpenWork runs no write without a click, and none at all once an App is closing. */
  private get keepsBackups(): boolean {
    return (
      this.ext.supports("serverTools") === true && !/openwork/i.test(this.app.getHostVersion()?.name ?? "")
    );
  }

  /** Of the table that is shown. */
  get backups(): BackupKeeper | undefined {
    return this.keepers.get(this.sheet.value?.document.name ?? "");
  }

  private async watch(file: FileHandle): Promise<void> {
    this.file.value = file;
    this.chosen = file.name;
    await file.watch((contents) => this.receive(file.name, fileStorage(file), snapshotOf(contents)));
    if (this.ext.supports("serverTools")) await this.browse();
  }

  private async browse(): Promise<void> {
    const result = await this.ext.callTool(tools.browse, {}, { output: Overview });
    const { tables, preferences } = result.structuredContent;
    this.tables.value = tables;
    this.preferences.value = preferences;
  }

  private async show(name: string): Promise<Sheet> {
    this.chosen = name;
    const known = this.sheets.get(name);
    // Unsaved work stays in reach even if the file has gone.
    if (known) this.sheet.value = known;
    const storage = serverStorage(this.ext, name);
    try {
      return this.receive(name, storage, await storage.read());
    } catch (error) {
      if (this.chosen === name) this.chosen = this.sheet.value?.document.name;
      // A link to no table may have held back the one that the App opened with.
      const [first] = this.sheets.values();
      this.sheet.value ??= first;
      throw error;
    }
  }

  /** Anyone can write a link, so it only ever chooses what is shown. */
  private async follow(url: string): Promise<void> {
    const { pathname, searchParams } = new URL(url, "https://app.invalid");
    if (pathname === "/") return;
    const [, name] = /^\/tables\/([^/]+)$/.exec(pathname) ?? [];
    if (!name) throw new Error(`This link leads to no table: ${url}`);
    const sheet = await this.show(decodeURIComponent(name));
    sheet.filter.value = searchParams.get("filter") ?? "";
    const row = searchParams.get("row");
    if (row) sheet.moveTo({ row: sheet.rowNumbered(Number(row)), column: 0 });
  }

  hasChanges(name: string): boolean {
    return this.sheets.get(name)?.document.dirty.value ?? false;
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
      await Promise.all([this.browse(), this.sheet.value?.document.reload()]);
    });
  }

  save(over?: Snapshot): Promise<void> {
    return this.attempt(async () => {
      const document = this.sheet.value?.document;
      if (!document || !this.editable.value) return undefined;
      return (await document.save(over)) ? `Saved ${document.name}` : undefined;
    });
  }

  /** Without a name, the server asks with a form where the host has them. */
  create(name?: string): Promise<void> {
    return this.attempt(async () => {
      const options = { output: CreateResult, timeout: formTimeoutMs };
      const { structuredContent: result } = await this.ext.callTool(tools.create, { name }, options);
      this.asksForName.value = result.outcome === "needs-name";
      if (!result.name) return undefined;
      await Promise.all([this.browse(), this.show(result.name)]);
      return `Created ${result.name}`;
    });
  }

  /** The mode that the user can switch to, if the host has another. */
  readonly otherMode = computed(() => {
    const { displayMode, availableDisplayModes } = this.host.value;
    const other = displayMode === "fullscreen" ? "inline" : "fullscreen";
    return availableDisplayModes?.includes(other) ? other : undefined;
  });

  switchMode(): Promise<void> {
    return this.attempt(async () => {
      if (!this.otherMode.value) return;
      const { mode } = await this.app.requestDisplayMode({ mode: this.otherMode.value });
      this.host.value = { ...this.host.value, displayMode: mode };
    });
  }
}
