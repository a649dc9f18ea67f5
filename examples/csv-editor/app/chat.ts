import { textBlock } from "@extgen/sdk/app";
import { signal } from "@preact/signals";
import { icon, tableUri } from "../shared/contract.js";
import { UserError } from "../shared/user-error.js";
import type { Editor } from "./editor.js";
import type { Sheet } from "./sheet.js";

const maxRows = 50;

const describeRow = (sheet: Sheet, row: number): string =>
  sheet.headings.value.map((heading, column) => `${heading}: ${sheet.cell(row, column)}`).join("\n");

function selectedRows(sheet: Sheet): readonly number[] {
  sheet.document.stopTyping();
  if (sheet.selection.value.length > maxRows)
    throw new UserError(`Select at most ${maxRows} rows for the chat.`);
  return sheet.selection.value;
}

/** What the App tells the model, and the messages that it writes for the user. */
export class Chat {
  /** How many rows the model has now. The user can remove them in the host too. */
  readonly attached = signal(0);

  constructor(private readonly editor: Editor) {
    editor.ext.openai.modelContext.subscribe((context) => {
      this.attached.value = context?.content?.length ?? 0;
    });
  }

  attach(sheet: Sheet): Promise<void> {
    return this.editor.attempt(async () => {
      const { name } = sheet.document;
      // Each row names its table. A hidden block for that would stay when the user has removed every row.
      const rows = selectedRows(sheet).map((row) =>
        textBlock(
          `${name}, row ${sheet.numberOf(row)} of ${sheet.rowCount.value}\n${describeRow(sheet, row)}`,
          {
            title: `Row ${sheet.numberOf(row)}`,
            group: name,
            thumbnail: icon,
          },
        ),
      );
      await this.editor.ext.openai.setContext(rows);
      this.attached.value = rows.length;
    });
  }

  detach(): Promise<void> {
    return this.editor.attempt(async () => {
      await this.editor.ext.openai.clearContext();
      this.attached.value = 0;
    });
  }

  /** Leaves the question in the composer, for the user to finish. */
  ask(sheet: Sheet): Promise<void> {
    return this.editor.attempt(async () => {
      const rows = selectedRows(sheet).map((row) =>
        textBlock(describeRow(sheet, row), { title: `${sheet.document.name}, row ${sheet.numberOf(row)}` }),
      );
      await this.editor.ext.openai.draft(["What stands out in ", ...rows]);
      return "The question is in the composer";
    });
  }

  summarise(sheet: Sheet): Promise<void> {
    return this.editor.attempt(async () => {
      const { ext, file } = this.editor;
      const { name, state } = sheet.document;
      // A link stands for the server's saved copy, and iOS takes none.
      const links = !file.value && !state.value.dirty && ext.supports("messageResourceLinks");
      const rows = sheet.visible.value.slice(0, maxRows).map((row) => describeRow(sheet, row));
      const title = `${name}, ${rows.length} of ${sheet.rowCount.value} rows`;
      await ext.openai.send([
        "Summarise this table: ",
        links
          ? { type: "resource_link", uri: tableUri(name), name }
          : textBlock([title, ...rows].join("\n\n"), { title }),
      ]);
      return "Sent to the chat";
    });
  }
}
