import { Reporter } from "../../../generator/diagnostics/reporter.js";
import { extractSpec } from "../../../generator/extract/index.js";
import { refTo } from "../../../generator/schema/schema.js";

export const extractOf = (text, file = "spec.md") => extractSpec({ file, text }, new Reporter());

const declared = { section: "", origin: "declared" };
const lists = {
  sections: [],
  types: [],
  operations: [],
  slots: [],
  tables: [],
  statements: [],
  examples: [],
};

export const factsOf = (rest) => ({ title: "Acme", ...lists, ...rest });

export const typesOf = (definitions) =>
  Array.from(definitions, ([name, schema]) => ({ ...declared, name, schema }));

/** A request that apps send to hosts. */
export const request = (rest = {}) => ({
  ...declared,
  id: "acme/run",
  method: "acme/run",
  kind: "request",
  sender: "app",
  receiver: "host",
  params: refTo("Params"),
  result: refTo("Result"),
  ...rest,
});

/** A key that servers put on their tools for hosts. */
export const slot = (rest = {}) => {
  const { key = "acme/hint", carrier = "tool" } = rest;
  const place = { id: `${carrier} _meta["${key}"]`, key, carrier, path: ["_meta", key] };
  return { ...declared, ...place, schema: {}, producer: "server", consumer: "host", ...rest };
};

/** These declarations, with `Params` and `Result` as the halves of a request from app to host. */
export function declaring(code, rest = {}) {
  const { types } = extractOf(`# Acme\n\n\`\`\`ts\n${code}\n\`\`\`\n`);
  const half = (name) => (types.some((type) => type.name === name) ? refTo(name) : {});
  return factsOf({
    types,
    operations: [request({ params: half("Params"), result: half("Result") })],
    ...rest,
  });
}

/** Each change in a line. */
export const brief = (changes) =>
  changes.map(({ severity, kind, subject, breaks }) => `${severity} ${kind} ${subject} [${breaks.join()}]`);
