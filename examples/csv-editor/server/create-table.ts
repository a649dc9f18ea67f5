import { type ExtendedServer, ExtensionError, resourceField, resourceOption } from "@extgen/sdk/server";
import type { ServerContext } from "@modelcontextprotocol/server";
import * as z from "zod";
import { CreateResult, icon, svgIcon, tableUri, tools } from "../shared/contract.js";
import { insertRow, parseTable, tableText } from "../shared/table.js";
import type { Library } from "./library.js";
import { reply } from "./reply.js";

const namePattern = "^[A-Za-z0-9][A-Za-z0-9 _-]{0,59}$";
const nameRule = "Letters, digits, spaces, - and _, with no file extension";
const delimiters = { comma: ",", semicolon: ";", tab: "\t" };

const picture = (sample: string) =>
  svgIcon(
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 96 96"><rect width="96" height="96" rx="12" fill="#dff3ea"/><text x="48" y="56" text-anchor="middle" font-family="monospace" font-size="26" fill="#0b5c41">${sample}</text></svg>`,
  );

const choice = <const Name extends keyof typeof delimiters>(
  name: Name,
  title: string,
  description: string,
  sample: string,
) => ({ const: name, title, description, "x-openai-thumbnail": picture(sample) }) as const;

const report = reply<z.infer<typeof CreateResult>>;

/** The user's answers, or why there are none. */
async function ask(ext: ExtendedServer, ctx: ServerContext, tables: string[]) {
  const options = tables.map((name) =>
    resourceOption({
      uri: tableUri(name),
      name,
      thumbnail: icon,
      preview: { type: "mcp_app_tool", name: tools.open, arguments: { table: name } },
    }),
  );
  const suggestions = ["Date", "Item", "Quantity", "Price", "Notes"].map((title) => ({
    const: title,
    title,
  }));
  try {
    const form = await ext.askForm(ctx, {
      message: "Create a table",
      fields: {
        name: { type: "string", title: "Name", description: nameRule, pattern: namePattern },
        delimiter: {
          type: "string",
          title: "Delimiter",
          default: "comma",
          oneOf: [
            choice("comma", "Comma", "What most programs expect", "a,b"),
            choice("semicolon", "Semicolon", "For numbers with a decimal comma", "a;b"),
            choice("tab", "Tab", "Saved as .tsv", "a&#8594;b"),
          ],
        },
        template: resourceField({ title: "Copy the columns of", options }),
        columns: {
          type: "array",
          title: "More columns",
          items: { type: "string", "x-openai-suggestions": suggestions },
        },
      },
      required: ["name"],
    });
    return form.action === "accept" ? form.content : "cancelled";
  } catch (error) {
    if (error instanceof ExtensionError && error.code === "unsupported") return "needs-name";
    throw error;
  }
}

export function registerCreateTable(ext: ExtendedServer, library: Library): void {
  ext.registerAppTool(
    tools.create,
    {
      title: "New table",
      description: "Creates an empty table. Without a name, it asks the user with a form.",
      inputSchema: z.object({
        name: z.string().regex(new RegExp(namePattern), nameRule).optional(),
        columns: z.array(z.string()).optional(),
      }),
      outputSchema: CreateResult,
      annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
    },
    async ({ name, columns }, ctx) => {
      // A form makes this handler run twice, so nothing is written until the answers are in.
      const tables = await library.names();
      const answers = name
        ? { name, columns, delimiter: undefined, template: undefined }
        : await ask(ext, ctx, tables);
      if (answers === "cancelled") return report("No table was created.", { outcome: answers });
      if (answers === "needs-name")
        return report("This host can't show the form. Call again with a name.", { outcome: answers });

      const template = tables.find((table) => tableUri(table) === answers.template);
      const copied = template ? parseTable((await library.read(template)).text, template).rows[0]?.cells : [];
      const headings = [...(copied ?? []), ...(answers.columns ?? [])];
      const delimiter = delimiters[answers.delimiter ?? "comma"];
      const file = `${answers.name}.${delimiter === "\t" ? "tsv" : "csv"}`;
      const table = insertRow(
        { preamble: "", delimiter, rows: [] },
        0,
        headings.length > 0 ? headings : ["Item", "Notes"],
      );
      await library.create(file, tableText(table));
      return report(`Created ${file}.`, { outcome: "created", name: file });
    },
  );
}
