import type { Draft, DraftOptions, ExtendedApp } from "@extgen/sdk/app";
import { signal } from "@preact/signals";
import { FindResult, type FoundBackup, Nothing, tools } from "../shared/contract.js";
import { UserError } from "../shared/user-error.js";

/** A server on stdio drops the connection at a message of 10 MB. */
const maxBytes = 8_000_000;

/** One table's unsaved work on the server. Each page writes a backup of its own, and deletes no other. */
export class Backups {
  /** What other pages left unsaved. They may be closed, or open in another tab. */
  readonly others = signal<readonly FoundBackup[]>([]);
  private readonly id = crypto.randomUUID();

  constructor(
    private readonly ext: Pick<ExtendedApp, "callTool">,
    private readonly table: string,
  ) {}

  /** The draft's `backup` option. A new page has a new id, so there is nothing to load. */
  readonly own: DraftOptions["backup"] = {
    load: () => undefined,
    save: async (backup) => {
      if (backup && new Blob([JSON.stringify(backup)]).size > maxBytes)
        throw new UserError("This table is too large for a backup of unsaved edits. Save before you leave.");
      const input = { table: this.table, id: this.id, backup };
      await this.ext.callTool(tools.keepBackup, input, { output: Nothing }).catch((cause: unknown) => {
        throw new UserError("Unsaved edits could not be backed up. Save before you leave.", { cause });
      });
    },
  };

  /** One at a time, since each may fill a message. */
  async find(): Promise<void> {
    const others: FoundBackup[] = [];
    for (;;) {
      const input = { table: this.table, except: [this.id, ...others.map(({ id }) => id)] };
      const result = await this.ext.callTool(tools.findBackup, input, { output: FindResult });
      if (!result.structuredContent.found) break;
      others.push(result.structuredContent.found);
    }
    this.others.value = others.sort((a, b) => b.time - a.time);
  }

  /** The draft sets aside any edits that this would replace. */
  async restore(found: FoundBackup, draft: Draft): Promise<void> {
    draft.restore(found.backup);
    await draft.settled();
    if (!draft.get().error) await this.archive(found);
  }

  /** It stays in reach, since its page may still be open and count on it. */
  async archive({ id, time }: FoundBackup): Promise<void> {
    await this.ext.callTool(tools.archiveBackup, { table: this.table, id, time }, { output: Nothing });
    await this.find();
  }
}
