import type { ExtendedApp } from "@extgen/sdk/app";
import { signal } from "@preact/signals";
import { type Backup, FoundBackup, Nothing, tools } from "../shared/contract.js";
import type { TableDocument } from "./document.js";

const pauseMs = 1000;
/** A server on stdio drops the connection at a message of 10 MB. */
const maxBytes = 8_000_000;

/** Keeps a document's unsaved edits on the server, since a frame has no storage and can close at any time. */
export class BackupKeeper {
  /** Edits that another page left unsaved. */
  readonly offered = signal<FoundBackup["found"]>(undefined);
  private readonly id = crypto.randomUUID();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isKept = false;
  private writes: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly document: TableDocument,
    private readonly ext: Pick<ExtendedApp, "callTool">,
    onError: (error: unknown) => void,
  ) {
    document.unsaved.subscribe((unsaved) => {
      clearTimeout(this.timer);
      if (unsaved || this.isKept)
        this.timer = setTimeout(() => this.keep().catch(onError), unsaved ? pauseMs : 0);
    });
    this.find().catch(onError);
  }

  /** Brings the server's copy up to date now. */
  async keep(): Promise<void> {
    clearTimeout(this.timer);
    const backup = this.document.unsaved.value;
    if (backup && new Blob([JSON.stringify(backup)]).size > maxBytes)
      throw new Error("This table is too large for a backup of unsaved edits. Save before you close it.");
    const wasKept = this.isKept;
    this.isKept = backup !== undefined;
    await (backup || wasKept ? this.write(this.id, backup) : this.writes);
  }

  /** The old backup goes only once this page has its own. */
  async restore(): Promise<void> {
    if (!this.offered.value) return;
    this.document.restore(this.offered.value.backup);
    await this.keep();
    await this.discard();
  }

  async discard(): Promise<void> {
    if (!this.offered.value) return;
    await this.write(this.offered.value.id, undefined);
    await this.find();
  }

  private async find(): Promise<void> {
    const input = { table: this.document.name, except: this.id };
    const result = await this.ext.callTool(tools.findBackup, input, { output: FoundBackup });
    this.offered.value = result.structuredContent.found;
  }

  /** In order, or an older backup could land after a newer one. */
  private write(id: string, backup: Backup | undefined): Promise<unknown> {
    const input = { table: this.document.name, id, backup };
    const written = this.writes.then(() => this.ext.callTool(tools.keepBackup, input, { output: Nothing }));
    this.writes = written.catch(() => {});
    return written;
  }
}
