import { type ExtendedServer, type FormFields, resourceField, resourceOption } from "@extgen/sdk/server";
import type { ServerContext } from "@modelcontextprotocol/server";
import * as z from "zod";
import { CreateResult, icon, svgIcon, tableUri, tools } from "../shared/contract.js";
import { insertRow, parseTable, tableText } from "../shared/table.js";
import { UserError } from "../shared/user-error.js";
import type { Library } from "./library.js";
import { orSay } from "./plain-errors.js";
import { reply } from "./reply.js";

/** The official client gives up after ten forms in one call. */
const maxForms = 8;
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

interface Answers {
  name: string;
  delimiter?: keyof typeof delimiters;
  template?: string;
  columns?: string[];
}

/** `earlier` fills the form in again, so that one refused answer doesn't cost the others. */
function fieldsFor(tables: string[], earlier?: Answers) {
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
  return {
    name: { type: "string", title: "Name", default: earlier?.name },
    delimiter: {
      type: "string",
      title: "Delimiter",
      default: earlier?.delimiter ?? "comma",
      oneOf: [
        choice("comma", "Comma", "What most programs expect", "a,b"),
        choice("semicolon", "Semicolon", "For numbers with a decimal comma", "a;b"),
        choice("tab", "Tab", "Saved as .tsv", "a&#8594;b"),
      ],
    },
    template: resourceField({ title: "Copy the columns of", options, default: earlier?.template }),
    columns: {
      type: "array",
      title: "More columns",
      items: { type: "string", "x-openai-suggestions": suggestions },
      default: earlier?.columns,
    },
  } as const satisfies FormFields;
}

/** Checked here and not by a `pattern` in the form, which a host can only show as a regular expression. */
function fileNameFor({ name, delimiter }: Answers, tables: string[]): string {
  const stem = name
    .trim()
    .normalize()
    .replace(/\.[ct]sv$/i, "");
  if (!stem || stem.length > 60) throw new UserError("A name needs 1 to 60 characters.");
  if (/^\.|[\p{Cc}/\\:*?"<>|]/u.test(stem))
    throw new UserError(`A name can't start with a dot, or have any of / \\ : * ? " < > |`);
  const file = `${stem}.${delimiter === "tab" ? "tsv" : "csv"}`;
  const taken = tables.find((table) => table.normalize().toLowerCase() === file.toLowerCase());
  if (taken) throw new UserError(`${taken} exists already. Choose another name.`);
  return file;
}

async function create(library: Library, answers: Answers) {
  const tables = await library.names();
  const file = fileNameFor(answers, tables);
  const template = tables.find((table) => tableUri(table) === answers.template);
  const copied = template ? parseTable((await library.read(template)).text, template).rows[0]?.cells : [];
  const headings = [...(copied ?? []), ...(answers.columns ?? [])];
  const blank = { preamble: "", delimiter: delimiters[answers.delimiter ?? "comma"], rows: [] };
  await library.create(
    file,
    tableText(insertRow(blank, 0, headings.length > 0 ? headings : ["Item", "Notes"])),
  );
  return report(`Created ${file}.`, { outcome: "created", name: file });
}

async function askAndCreate(ext: ExtendedServer, ctx: ServerContext, library: Library) {
  const tables = await library.names();
  if (!ext.canAskForm(ctx, { fields: fieldsFor(tables) }))
    return report("This host can't show the form. Call again with a name.", { outcome: "needs-name" });
  let message = "Create a table";
  let answers: Answers | undefined;
  for (let forms = 1; ; forms++) {
    const fields = fieldsFor(tables, answers);
    const form = await orSay("The form got no answer, so no table was created", () =>
      ext.askForm(ctx, { message, fields, required: ["name"] }),
    );
    if (form.action !== "accept") return report("No table was created.", { outcome: "cancelled" });
    answers = form.content;
    try {
      return await create(library, answers);
    } catch (error) {
      if (!(error instanceof UserError) || forms === maxForms) throw error;
      message = error.message;
    }
  }
}

export function registerCreateTable(ext: ExtendedServer, library: Library): void {
  ext.registerAppTool(
    tools.create,
    {
      title: "New table",
      description: "Creates an empty table. Without a name, it asks the user with a form.",
      inputSchema: z.object({
        name: z.string().optional().describe("With no file extension"),
        columns: z.array(z.string()).optional(),
      }),
      outputSchema: CreateResult,
      annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
    },
    ({ name, columns }, ctx) =>
      name === undefined ? askAndCreate(ext, ctx, library) : create(library, { name, columns }),
  );
}
