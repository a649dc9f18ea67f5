import { code, counted } from "../../text/wording.js";
import { bindsSomeone, type Fact, origins } from "../../model/facts.js";
import type { Model, Rule } from "../../model/model.js";
import { nodesOf } from "../../schema/walk.js";
import { sectionLinks } from "../links.js";
import { type Part, page, type Text } from "./page.js";

function originsPart(model: Model): Part {
  const { types, operations, slots, tables, statements, examples } = model;
  const kinds: [string, readonly Fact[]][] = Object.entries({
    types,
    operations,
    slots,
    tables,
    statements,
    examples,
  });
  return {
    heading: [2, "Facts by origin"],
    paragraphs: [
      "`core` is the MCP schema, and `supplement` is written by hand. The rest is read from the document.",
    ],
    table: {
      head: ["", ...origins, "all"],
      rows: kinds.map(([kind, facts]) => [
        kind,
        ...origins.map((origin) => String(facts.filter((fact) => fact.origin === origin).length)),
        String(facts.length),
      ]),
    },
  };
}

function examplesPart({ examples }: Model): Part {
  const own = examples.filter(({ origin }) => origin !== "supplement");
  const unbound = own.filter(({ bindings }) => bindings.length === 0).length;
  const core = own.filter(({ bindings }) => bindings[0]?.as === "core").length;
  return {
    heading: [2, "Examples"],
    table: {
      head: ["Of the document's JSON examples", "Count"],
      rows: [
        [
          "Show a slot, an operation or a type, and are tested against it",
          String(own.length - unbound - core),
        ],
        ["Show only messages and objects of MCP itself", String(core)],
        ["Are bound to nothing", String(unbound)],
      ],
    },
  };
}

function rulesPart(model: Model): Part {
  const linkTo = sectionLinks(model);
  const row = ({ name, level, actor, summary = "", section, enforcedBy, note }: Rule): Text[] => [
    { text: code(name), href: section ? linkTo(section) : undefined },
    `${actor ?? ""} ${level.replace("-", " ")}`,
    summary,
    enforcedBy.join(", ") || "nothing",
    note ?? (enforcedBy.length > 0 ? "" : "No supplement accounts for it."),
  ];
  const binding = model.statements.filter(bindsSomeone).length;
  if (model.rules.length === 0)
    return { heading: [2, "Rules"], paragraphs: ["No statement of the document binds anyone."] };
  return {
    heading: [2, "Rules"],
    paragraphs: [
      `The document has ${counted(binding, "binding statement")}, and each is behind one of these rules. ` +
        "`schema` is the generated validator, `app` and `server` are the SDK's helpers, `host` is the simulated host, and `checker` is `extgen-host check`.",
    ],
    table: { head: ["Rule", "Binds", "Asks", "Enforced by", "How, or why not"], rows: model.rules.map(row) },
  };
}

function refinementsPart({ types }: Model): Part[] {
  const rows = types
    .flatMap(({ refinements = [] }) => refinements)
    .map(({ target, keywords }) => [code(target), keywords.map((keyword) => code(keyword)).join(", ")]);
  const crossField = types.flatMap(({ name, schema }) =>
    nodesOf(schema).flatMap((node) => (node["x-within"] ?? []).map(({ expected }) => [code(name), expected])),
  );
  const errata = types
    .flatMap(({ errata = [] }) => errata)
    .map(({ target, reason }) => [code(target), reason]);
  const parts: Part[] = [
    { heading: [2, "Errata"], table: { head: ["Declaration", "Why it is corrected"], rows: errata } },
    { heading: [2, "Constraints that supplements add"], table: { head: ["Target", "Keywords"], rows } },
    {
      heading: [2, "Cross-field rules"],
      paragraphs: [
        "JSON Schema can't state these. The generated validators enforce them; another validator, run on the schema file, does not.",
      ],
      table: { head: ["Type", "Expects"], rows: crossField },
    },
  ];
  return parts.filter(({ table }) => table?.rows.length);
}

/** Where each fact comes from, and what enforces each rule. */
export function coveragePage(model: Model): string {
  return page(model, `${model.name}: coverage`, [
    originsPart(model),
    examplesPart(model),
    rulesPart(model),
    ...refinementsPart(model),
  ]);
}
