import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { accepts } from "../../../generator/schema/accepts.js";
import { refTo } from "../../../generator/schema/schema.js";
import { nodesOf } from "../../../generator/schema/walk.js";
import { randomValue } from "./random.js";

export function newAjv(options = {}) {
  const ajv = new Ajv2020({
    ownProperties: true,
    strictTuples: false,
    strictTypes: false,
    inlineRefs: false,
    code: { optimize: false },
    ...options,
  });
  return addFormats(ajv);
}

/** Runs the validators, Ajv on the emitted document, and the interpreter on the same values. */
export function compare({ exports, document }, definitions, random, valuesPerType) {
  const ajv = newAjv().addSchema(document, "spec");
  const nodes = [...definitions.values()].flatMap(nodesOf);
  const crossField = new Set(nodes.flatMap((node) => node["x-within"] ?? []).map((rule) => rule.expected));
  const result = { valid: 0, invalid: 0, disagreements: [] };
  for (const name of definitions.keys()) {
    const peer = ajv.getSchema(`spec#/$defs/${name}`);
    for (let count = 0; count < valuesPerType; count++) {
      const value = randomValue(random, [refTo(name)], definitions, [0, 0.03, 0.2][count % 3]);
      const ours = exports[`is${name}`](value);
      const issues = exports[`check${name}`](value);
      const onlyCrossField = !ours && issues.every((issue) => crossField.has(issue.expected));
      const verdicts = {
        interpreter: accepts(refTo(name), value, definitions) === ours,
        ajv: peer(value) === (ours || onlyCrossField),
        check: (issues.length === 0) === ours,
        explained: issues.every((issue) => issue.expected !== "data that can be read"),
      };
      result[ours ? "valid" : "invalid"]++;
      if (Object.values(verdicts).includes(false))
        result.disagreements.push({ name, value, ours, verdicts, issues });
    }
  }
  return result;
}
