import GithubSlugger from "github-slugger";
import { groupBy } from "../../collections.js";
import { code, fenced } from "../../text/wording.js";
import type { Support } from "../../model/facts.js";
import type { Model, ModelOperation, ModelSlot } from "../../model/model.js";
import { listChoices } from "../../schema/expected.js";
import { refName, type Schema } from "../../schema/schema.js";
import { resultTypesOf } from "../../model/sides.js";
import { errorClassName } from "../descriptors/errors.js";
import { sectionLinks } from "../links.js";
import { type Part, page } from "./page.js";
import { typePart } from "./type-fields.js";

const supportWords: Record<Support, string> = {
  supported: "yes",
  partial: "partly",
  planned: "planned",
  unsupported: "no",
};

const typeOf = (schema: Schema | undefined): string => (schema?.$ref ? code(refName(schema.$ref)) : "");

function supportParts(model: Model): Part[] {
  const slugger = new GithubSlugger();
  const anchors = new Map(model.extensions.map(({ title }) => [title, `#${slugger.slug(title)}`]));
  return model.tables.map(({ platforms, section, columns, rows }) => ({
    heading: [
      2,
      platforms ? "Support" : (model.sections.find(({ id }) => id === section)?.title ?? "Support"),
    ],
    table: {
      head: ["", ...columns.map(({ title }) => title)],
      rows: rows.map(({ title, cells }) => [
        { text: title, href: platforms ? anchors.get(title) : undefined },
        ...columns.map(({ id }) => (cells[id] ? supportWords[cells[id]] : "")),
      ]),
    },
  }));
}

function operationRow(operation: ModelOperation, slotNames: ReadonlyMap<string, string>): string[] {
  const { name, kind, method, toolField = "", sender, receiver, versions, doc, deprecated } = operation;
  const gate = slotNames.get(operation.capability ?? "");
  const notes = [
    deprecated && "Deprecated.",
    doc,
    versions?.from && `From MCP ${versions.from}.`,
    versions?.to && `Up to MCP ${versions.to}.`,
  ];
  return [
    code(name),
    kind === "tool" ? `the tool named by ${code(toolField)}` : `${kind} ${code(method)}`,
    sender ? `${sender} to ${receiver}` : "either",
    typeOf(operation.params),
    typeOf(operation.result),
    gate ? code(operation.setting ? `${gate}.${operation.setting}` : gate) : "",
    notes.filter(Boolean).join(" "),
  ];
}

function slotRow({
  name,
  id,
  carrier,
  producer,
  consumer,
  schema,
  blockTypes,
  doc,
  deprecated,
}: ModelSlot): string[] {
  const notes = [
    deprecated && "Deprecated.",
    doc,
    blockTypes && `Only on ${listChoices(blockTypes.map((type) => code(type)))} blocks.`,
  ];
  const flow = producer ? `${producer} to ${consumer}` : "";
  return [
    code(name),
    code(carrier),
    code(id.slice(carrier.length + 1)),
    flow,
    typeOf(schema),
    notes.filter(Boolean).join(" "),
  ];
}

/** What else a server may answer with: the spec's errors, and its results for MCP's own requests. */
function answerParts(model: Model): Part[] {
  const errors = (model.errors ?? []).map((error) => [
    code(`errors.${errorClassName(error)}`),
    String(error.code),
    typeOf(error.data),
  ]);
  const results = resultTypesOf(model).map(({ resultType, methods, schema }) => [
    code(resultType),
    methods.map((method) => code(method)).join(", "),
    typeOf(schema),
  ]);
  const parts: Part[] = [
    { heading: [2, "Errors"], table: { head: ["Class", "Code", "Data"], rows: errors } },
    { heading: [2, "Result types"], table: { head: ["Result type", "Answers", "Type"], rows: results } },
  ];
  return parts.filter(({ table }) => table?.rows.length);
}

/** Everything that the spec's own entry point exports, extension by extension. */
export function referencePage(model: Model, packageName: string): string {
  const linkTo = sectionLinks(model);
  const slotNames = new Map(model.slots.map(({ id, name }) => [id, name]));
  const byExtension = <Item extends { extension: string }>(items: readonly Item[]) => {
    const groups = groupBy(items, ({ extension }) => extension);
    return (name: string) => groups.get(name) ?? [];
  };
  const [operations, slots, gaps] = [
    byExtension(model.operations),
    byExtension(model.slots),
    byExtension(model.gaps.filter(({ platforms }) => platforms.length > 0)),
  ];
  const types = byExtension(model.types.filter(({ origin }) => origin !== "core"));
  const columns = new Map(model.tables.flatMap((table) => table.columns).map(({ id, title }) => [id, title]));

  const contents = (name: string): Part[] => [
    {
      table: {
        head: ["Operation", "On the wire", "Direction", "Params", "Result", "Needs", "Notes"],
        rows: operations(name).map((each) => operationRow(each, slotNames)),
      },
    },
    {
      table: {
        head: ["Slot", "Carrier", "Path", "Direction", "Type", "Notes"],
        rows: slots(name).map(slotRow),
      },
    },
    ...types(name).map(typePart),
  ];
  const extensions = model.extensions.flatMap(({ name, title, section, doc }): Part[] => [
    {
      heading: [2, title],
      paragraphs: [
        `${code(name)}${doc ? `: ${doc}` : ""}`,
        model.link && { text: "In the spec", href: linkTo(section) },
        ...gaps(name).map(
          (gap) =>
            `Not on ${gap.platforms.map((id) => columns.get(id) ?? id).join(" or ")} (${code(gap.name)}): ${gap.doc}`,
        ),
      ],
    },
    ...contents(name),
  ]);
  const shared = operations("").length + slots("").length + types("").length > 0;
  const core = model.types.filter(({ origin }) => origin === "core").map(({ name }) => code(name));
  const values = [
    ...model.limits.map(({ name, value, doc }) => [code(`limits.${name}`), JSON.stringify(value), doc]),
    ...model.constants.map(({ name, value, doc }) => [
      code(`constants.${name}`),
      fenced(JSON.stringify(value)),
      doc,
    ]),
  ];
  return page(model, `${model.name}: reference`, [
    {
      paragraphs: [
        `Import from ${code(`${packageName}/${model.name}`)}. Each type \`T\` comes with \`isT\`, \`checkT\` and \`TSchema\`.`,
      ],
    },
    ...supportParts(model),
    ...extensions,
    ...(shared ? [{ heading: [2, "Shared"] } satisfies Part, ...contents("")] : []),
    ...answerParts(model),
    ...(values.length > 0
      ? [
          {
            heading: [2, "Limits and constants"],
            table: { head: ["Name", "Value", "Meaning"], rows: values },
          } satisfies Part,
        ]
      : []),
    ...(core.length > 0
      ? [{ heading: [2, "Types of MCP"], paragraphs: [`${core.join(", ")}.`] } satisfies Part]
      : []),
  ]);
}
