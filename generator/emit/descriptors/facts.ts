import { camelCase } from "change-case";
import { distinct } from "../../collections.js";
import type { Constant, Model } from "../../model/model.js";
import type { Json } from "../../schema/schema.js";
import { literal } from "../code-text.js";
import { sectionLinks } from "../links.js";
import { exportsModule } from "./module.js";

/** An object keyed by name, without the members that are undefined. */
function tableOf<Item>(
  items: readonly Item[],
  entry: (item: Item) => [name: string, value: unknown],
): string {
  return literal(JSON.parse(JSON.stringify(Object.fromEntries(items.map(entry)))) as Json);
}

function unionOf(items: readonly { name: string }[]): string {
  return items.map(({ name }) => `\n  | ${JSON.stringify(name)}`).join("") || " never";
}

export const supportTypes = ["Platform", "ExtensionName", "GapName"];
export const supportValues = ["platforms", "extensions", "support", "gaps", "tables"];

export function supportModule(model: Model): string {
  const linkTo = sectionLinks(model);
  const { extensions, gaps } = model;
  const platforms = distinct(
    model.tables.flatMap((table) => (table.platforms ? table.columns : [])).map(({ id }) => id),
  );
  const tables = tableOf(
    model.tables.filter((table) => !table.platforms),
    ({ id, rows }) => [camelCase(id), Object.fromEntries(rows.map((row) => [camelCase(row.id), row.cells]))],
  );
  const titles = tableOf(extensions, ({ name, title, section }) => [name, { title, link: linkTo(section) }]);
  const cells = tableOf(extensions, ({ name, support = {} }) => [name, support]);
  const limited = tableOf(gaps, (gap) => [
    gap.name,
    { extension: gap.extension, platforms: gap.platforms, doc: gap.doc },
  ]);
  const keyedBy = (names: readonly string[]) =>
    names.map((name) => JSON.stringify(name)).join(" | ") || "never";
  const tableTypes = model.tables
    .filter((table) => !table.platforms)
    .map(({ id, rows, columns }) => {
      const cell = `Record<${keyedBy(columns.map((column) => column.id))}, Support>`;
      return `\n  ${JSON.stringify(camelCase(id))}: Record<${keyedBy(rows.map((row) => camelCase(row.id)))}, ${cell}>;`;
    });
  return exportsModule(
    model,
    ['import type { Gap, Support } from "../runtime/descriptors.js";'],
    [
      { code: `const platforms = ${literal(platforms)} as const` },
      { code: "type Platform = (typeof platforms)[number]" },
      { code: `type ExtensionName =${unionOf(extensions)}` },
      { code: `const extensions: Record<ExtensionName, { title: string; link?: string }> = ${titles}` },
      {
        doc: ["The spec's support table. An extension that has no row there has no cells here."],
        code: `const support: Record<ExtensionName, Partial<Record<Platform, Support>>> = ${cells}`,
      },
      { code: `type GapName =${unionOf(gaps)}` },
      {
        doc: ["The parts of an extension that some platforms lack."],
        code: `const gaps: Record<GapName, Gap<ExtensionName, Platform>> = ${limited}`,
      },
      {
        doc: ["The spec's other tables of what is supported, by row and column."],
        code: `const tables: {${tableTypes.join("")}\n} = ${tables}`,
      },
    ],
  );
}

export function rulesModule(model: Model): string {
  const linkTo = sectionLinks(model);
  const rules = tableOf(model.rules, ({ name, level, actor, summary = "", section }) => [
    name,
    { level, actor, summary, link: linkTo(section) },
  ]);
  return exportsModule(
    model,
    ['import type { Rule } from "../runtime/descriptors.js";'],
    [
      { code: `type RuleName =${unionOf(model.rules)}` },
      {
        doc: ["What each rule that an error, a violation or a finding names is about."],
        code: `const rules: Record<RuleName, Rule> = ${rules}`,
      },
    ],
  );
}

export function limitsModule(model: Model): string {
  const declaration = ({ name, value, doc }: Constant) => ({
    doc: [doc],
    code: `const ${name}: number = ${literal(value)}`,
  });
  return exportsModule(model, [], model.limits.map(declaration));
}

export function constantsModule(model: Model): string {
  const declaration = ({ name, value, doc }: Constant) => ({
    doc: [doc],
    code: `const ${name} = ${literal(value)}${value === null ? "" : " as const"}`,
  });
  return exportsModule(model, [], model.constants.map(declaration));
}
