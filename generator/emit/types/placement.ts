import { groupBy } from "../../collections.js";
import type { Slot, Support } from "../../model/facts.js";
import type { Extension, Model, ModelType } from "../../model/model.js";
import { own, refName, type Schema } from "../../schema/schema.js";
import { sectionLinks } from "../links.js";
import type { Placement } from "./docs.js";

const supportLabels: Record<Support, string> = {
  supported: "Supported on",
  partial: "Partly supported on",
  planned: "Planned for",
  unsupported: "Not supported on",
};

function supportOf({ support }: Extension, platforms: readonly { id: string; title: string }[]): string {
  const byLevel = groupBy(platforms, ({ id }): string | undefined => own(support, id));
  const sentences = Object.entries(supportLabels).flatMap(([level, label]) => {
    const titles = byLevel.get(level)?.map(({ title }) => title);
    return titles ? [`${label} ${titles.join(", ")}.`] : [];
  });
  return sentences.join(" ");
}

function placeOf({ id, key, carrier }: Slot): string {
  if (carrier === "unknown") return `The value of \`${key}\`.`;
  const holder = carrier.includes(":") ? `${carrier.replace(":", " of `")}\`` : carrier.replaceAll("-", " ");
  return `The value of \`${id.slice(carrier.length).trim()}\` in the ${holder}.`;
}

/** Where each named type goes on the wire, in a sentence for each place. */
function usesByType({ slots, operations }: Model): Map<string, { text: string }[]> {
  const use = (schema: Schema | undefined, text: string) =>
    schema?.$ref ? [{ name: refName(schema.$ref), text }] : [];
  const uses = [
    ...slots.flatMap((slot) => use(slot.schema, placeOf(slot))),
    ...operations.flatMap(({ kind, id, params, result }) => [
      ...use(
        params,
        kind === "tool" ? `The arguments of the tool that \`${id}\` names.` : `The params of \`${id}\`.`,
      ),
      ...use(
        result,
        kind === "tool" ? `The output of the tool that \`${id}\` names.` : `The result of \`${id}\`.`,
      ),
    ]),
  ];
  return groupBy(uses, ({ name }) => name);
}

/** Gives a type's place on the wire, the platforms that support it, and the link to its section. */
export function placementsOf(model: Model): (type: ModelType) => Placement {
  const platforms = model.tables.find((table) => table.platforms)?.columns ?? [];
  const support = new Map(model.extensions.map((it) => [it.name, supportOf(it, platforms)]));
  const uses = usesByType(model);
  const linkTo = sectionLinks(model);
  return ({ name, coreName, extension, section }) => {
    const places = uses.get(name)?.map(({ text }) => text);
    if (coreName) return { paragraphs: [`\`${coreName}\` of the MCP schema.`, places?.join("\n")] };
    return { paragraphs: [places?.join("\n"), support.get(extension)], link: linkTo(section) };
  };
}
