import type { ValidateFunction } from "ajv";
import type { SettingsReadResult } from "../../generated/sdk/src/openai/types/index.js";
import { refTo } from "../../generator/schema/schema.js";
import type { TypeSchema } from "../../templates/sdk/runtime/standard-schema.js";
import { race } from "./support/race.js";
import { geometricMean, printTable } from "./support/table.js";
import { ajvSource } from "./support/validators/ajv.js";
import { bundle, exporting, load } from "./support/validators/bundling.js";
import { type TypeName, typeNames } from "./support/validators/types.js";
import { noise, valuesOf, type Workload, workloads } from "./support/validators/workloads.js";
import { zodOf } from "./support/validators/zod.js";

type Verdict = (value: unknown) => boolean;
type Ours = Record<`is${TypeName}`, Verdict> & Record<`${TypeName}Schema`, TypeSchema<unknown>>;
type Ajv = Record<TypeName, ValidateFunction>;

interface Times {
  ours: number;
  peers: number[];
}

const repeats = 5;
const rounds = 30;

/** Adds the one rule across fields in these types, which neither peer can state in a schema. */
function withRule(type: TypeName, peer: Verdict): Verdict {
  if (type !== "SettingsReadResult") return peer;
  return (value) => {
    if (!peer(value)) return false;
    const { schema, values } = value as SettingsReadResult;
    return Object.keys(schema.properties).every((key) => Object.hasOwn(values, key));
  };
}

/** Nanoseconds a value for each contender. A wrong verdict stops the run. */
async function measure(workload: Workload, valid: boolean, contenders: Verdict[]): Promise<number[]> {
  const values = valuesOf(workload, !valid);
  const runs = contenders.map((verdict, at) => () => {
    for (let repeat = 0; repeat < repeats; repeat++) {
      for (const value of values) {
        if (verdict(value) !== valid) throw new Error(`Contender ${at + 1} is wrong on "${workload.title}".`);
      }
    }
  });
  const best = await race(Object.fromEntries(runs.entries()), rounds);
  return Object.values(best).map((time) => (time * 1e6) / (repeats * values.length));
}

/** A row for each workload: our time, then each peer's as a multiple of it. */
function printRatios(title: string, peers: string[], times: Times[]): void {
  const ratios = times.map((row) => row.peers.map((time) => time / row.ours));
  const means = peers.map((_, at) => geometricMean(ratios.map((row) => row[at] ?? NaN)));
  printTable(
    [title, "Ours, ns", ...peers.map((peer) => `${peer} ÷ ours`)],
    [
      ...workloads.map((workload, at) => [workload.title, times[at]?.ours ?? NaN, ...(ratios[at] ?? [])]),
      ["**Geometric mean**", "", ...means],
    ],
  );
}

async function largeWrite(ours: Ours): Promise<void> {
  const text = JSON.stringify({ uri: "host://files/1", blob: noise(1, 7_500_000) });
  const value: unknown = JSON.parse(text);
  if (!ours.isResourceWriteParams(value)) throw new Error("The large write was refused.");
  const best = await race({ ours: () => ours.isResourceWriteParams(value), parse: () => JSON.parse(text) });
  printTable(
    ["10 MB base64 write", "ms"],
    [
      ["Validate", best.ours],
      ["`JSON.parse`", best.parse],
    ],
  );
}

export default async function validatorSpeed(): Promise<void> {
  const ours = await load<Ours>(
    bundle(exporting(typeNames.flatMap((name) => [`is${name}`, `${name}Schema`]))),
  );
  const ajv = (allErrors: boolean, ownProperties: boolean): Promise<Ajv> =>
    load(bundle(ajvSource({ allErrors, ownProperties })));
  const peersOf = async (allErrors: boolean): Promise<(type: TypeName) => Verdict[]> => {
    const [same, lax] = [await ajv(allErrors, true), await ajv(allErrors, false)];
    return (type) => {
      const zod = zodOf([refTo(type)])["~standard"];
      return [
        withRule(type, same[type]),
        lax[type],
        withRule(type, (value) => "value" in zod.validate(value)),
      ];
    };
  };
  const standard = (type: TypeName): Verdict => {
    const { validate } = ours[`${type}Schema`]["~standard"];
    return (value) => !validate(value).issues;
  };
  const [firstError, allErrors] = [await peersOf(false), await peersOf(true)];
  const guard: Times[] = [];
  const schema: Times[] = [];
  const invalid: Times[] = [];
  for (const workload of workloads) {
    const { type } = workload;
    const [is = NaN, validate = NaN, ...peers] = await measure(workload, true, [
      ours[`is${type}`],
      standard(type),
      ...firstError(type),
    ]);
    guard.push({ ours: is, peers });
    schema.push({ ours: validate, peers });
  }
  for (const workload of workloads) {
    const [time = NaN, ...peers] = await measure(workload, false, [
      standard(workload.type),
      ...allErrors(workload.type),
    ]);
    invalid.push({ ours: time, peers });
  }
  const peers = ["Ajv", "Lax Ajv", "zod"];
  console.log("Ajv makes the same checks. Lax Ajv counts inherited keys and skips the rule across fields.\n");
  printRatios("Valid, `isT`", peers, guard);
  printRatios("Valid, Standard Schema", peers, schema);
  printRatios("Invalid, with issues", peers, invalid);
  await largeWrite(ours);
}
