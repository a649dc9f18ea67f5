import * as z from "zod";
import { setCell } from "../shared/table.js";
import type { Editor } from "./editor.js";
import type { Sheet } from "./sheet.js";

/** Lets an agent work in the page through WebMCP. It can edit, but only the user saves. */
export async function offerPageTools(editor: Editor): Promise<void> {
  if (!editor.ext.supports("webMcp")) return;
  const { registerTool } = editor.ext.openai;

  function shown(): Sheet {
    if (!editor.sheet.value) throw new Error("No table is open.");
    return editor.sheet.value;
  }

  /** A change under the user's hands would send their next keys to another cell. */
  function idle(): Sheet {
    if (shown().document.typing.value) throw new Error("The user is typing in a cell. Try again later.");
    return shown();
  }

  await registerTool({
    name: "read_rows",
    description: "Gives the rows that match the filter, unsaved edits included, 100 at a time",
    input: z.object({ offset: z.int().min(0).default(0) }),
    annotations: { readOnlyHint: true },
    execute({ offset }) {
      const sheet = shown();
      const columns = sheet.headings.value;
      const rows = sheet.visible.value.slice(offset, offset + 100).map((row) => ({
        row: sheet.numberOf(row),
        cells: columns.map((_, column) => sheet.cell(row, column)),
      }));
      return { table: sheet.document.name, columns, matching: sheet.visible.value.length, rows };
    },
  });

  await registerTool({
    name: "filter_rows",
    description: "Shows only the rows that contain a text. An empty text shows all.",
    input: z.object({ text: z.string() }),
    execute({ text }) {
      idle().filter.value = text;
      return { matching: shown().visible.value.length };
    },
  });

  await registerTool({
    name: "set_cell",
    description: "Changes one cell. The user can undo it, and decides whether to save.",
    input: z.object({ row: z.int().min(1), column: z.string().describe("Its heading"), value: z.string() }),
    execute({ row: number, column: heading, value }) {
      const sheet = idle();
      const headings = sheet.headings.value;
      const [row, column] = [sheet.rowNumbered(number), headings.indexOf(heading)];
      if (!sheet.document.editable.value) throw new Error("This table is read-only.");
      if (column < 0 || column !== headings.lastIndexOf(heading))
        throw new Error(`Exactly one column must have the heading ${JSON.stringify(heading)}.`);
      sheet.document.change((table) => setCell(table, row, column, value));
      return { saved: false };
    },
  });
}
