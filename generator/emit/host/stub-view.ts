import { camelCase, pascalCase } from "change-case";
import type { Model, ModelOperation, ModelSlot } from "../../model/model.js";
import { refName, type Schema } from "../../schema/schema.js";
import { docComment, header, literal, literalKey } from "../code-text.js";
import { wireSchemas } from "../wire-schemas.js";
import { capabilityValue } from "./capability-value.js";

/** Every spec's stub is exported from one entry point, so its names start with the spec's. */
export function namesOf({ name }: Model) {
  return { name, prefix: camelCase(name), Name: pascalCase(name) };
}

const typeOf = (schema: Schema): string => (schema.$ref ? `spec.${refName(schema.$ref)}` : "unknown");
const unionOf = (values: readonly string[]): string =>
  [...new Set(values)].map((value) => literal(value)).join(" | ") || "never";

const docOf = (lead: string, { doc, deprecated }: ModelOperation | ModelSlot): string =>
  docComment([lead, doc, deprecated && "@deprecated"], "  ");

/** A host also carries what an app and a server send each other. */
const hostReceives = ({ kind, sender }: ModelOperation): boolean => kind !== "tool" && sender !== "host";
const hostSends = ({ kind, sender }: ModelOperation): boolean =>
  kind === "tool" || (sender ?? "host") === "host";

function operationView(operation: ModelOperation) {
  const { name, kind, method, toolField, result, sender } = operation;
  return {
    name,
    key: literalKey(name),
    doc: docOf(kind === "tool" ? `Calls the tool that \`${toolField}\` names.` : `\`${method}\``, operation),
    params: typeOf(operation.params),
    result: result ? typeOf(result) : "void",
    undirected: sender === undefined && kind !== "tool",
  };
}

/** For each extension that some platform lacks, the platforms that have it. */
function restrictions(model: Model): Map<string, string> {
  return new Map(
    model.extensions.flatMap(({ name, support = {} }) => {
      const cells = Object.entries(support);
      const having = cells.filter(([, cell]) => cell === "supported" || cell === "partial");
      return having.length < cells.length
        ? [
            [
              name,
              literal(
                having.map(([id]) => id),
                "      ",
              ),
            ] as const,
          ]
        : [];
    }),
  );
}

export function stubView(model: Model) {
  const platforms = [...new Set(model.extensions.flatMap(({ support = {} }) => Object.keys(support)))];
  const restricted = restrictions(model);
  const slotsOn = (carrier: string) => model.slots.filter((slot) => slot.carrier === carrier);
  const extendedBy = ({ method }: ModelOperation) =>
    `[${slotsOn(`params:${method}`)
      .map(({ name }) => `slots.${name}`)
      .join(", ")}]`;

  const handlers = model.operations.filter(hostReceives).map((operation) => ({
    ...operationView(operation),
    platforms: restricted.get(operation.extension) ?? "",
    extendedBy: operation.core ? extendedBy(operation) : "",
  }));
  const senders = model.operations.filter(hostSends).map(operationView);
  const setters = slotsOn("host-context").map((slot) => ({
    name: slot.name,
    key: literalKey(slot.name),
    doc: docOf(`\`${slot.key}\``, slot),
    type: typeOf(slot.schema),
  }));
  const advertisements = [...slotsOn("host-capabilities"), ...slotsOn("client-capabilities")].flatMap(
    (slot) => {
      const value = capabilityValue(slot.schema, wireSchemas(model));
      if (value === undefined) return [];
      return [{ ...slot, value: literal(value, "      "), platforms: restricted.get(slot.extension) ?? "" }];
    },
  );

  return {
    ...namesOf(model),
    header: header(model),
    usesSpec: [handlers, senders, setters].some((list) => list.length > 0),
    platforms: literal(platforms, "  "),
    platformType: unionOf(platforms),
    capabilityType: unionOf(advertisements.map(({ key }) => key)),
    handlers,
    senders,
    setters,
    advertisements,
  };
}
