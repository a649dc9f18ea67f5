// The three-tool pipeline, at its fastest: no type check, no formatter, one process.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import standalone from "ajv/dist/standalone/index.js";
import { compile } from "json-schema-to-typescript";
import { createGenerator } from "ts-json-schema-generator";

async function main(path: string, out: string): Promise<void> {
  const schema = createGenerator({ path, skipTypeCheck: true, additionalProperties: true }).createSchema("*");
  const text = JSON.stringify(schema, null, 2);
  const options = { format: false, unreachableDefinitions: true };
  // The second tool wants a boolean where the first writes the tag's text.
  const adapted = JSON.parse(text, (key, value: unknown) => (key === "deprecated" ? true : value));
  const types = await compile({ ...adapted, type: "object" }, "Spec", options);
  const ajv = new Ajv({ code: { source: true, esm: true }, allErrors: true, strict: false }).addSchema(
    schema,
    "spec",
  );
  const names = Object.keys(schema.definitions ?? {}).filter((name) => /^\w+$/.test(name));
  const validators = standalone.default(
    ajv,
    Object.fromEntries(names.map((name) => [name, `spec#/definitions/${name}`])),
  );
  mkdirSync(out, { recursive: true });
  writeFileSync(join(out, "schema.json"), text);
  writeFileSync(join(out, "types.ts"), types);
  writeFileSync(join(out, "validators.js"), validators);
}

void main(process.argv[2] ?? "", process.argv[3] ?? "");
