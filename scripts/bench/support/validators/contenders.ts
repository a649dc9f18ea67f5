import type { Options, ValidateFunction } from "ajv";
import { z } from "zod";
import type { SettingsReadResult } from "../../../../generated/sdk/src/openai/types/index.js";
import { refTo } from "../../../../generator/schema/schema.js";
import type { Check } from "../../../../templates/sdk/runtime/issue.js";
import type { TypeSchema } from "../../../../templates/sdk/runtime/standard-schema.js";
import { ajvSource } from "./ajv.js";
import { bundle, exporting, load } from "./bundling.js";
import { type TypeName, timedTypes } from "./types.js";
import { zodOf } from "./zod.js";

export type Verdict = (value: unknown) => boolean;
export type Contender = (type: TypeName) => Verdict;

type Ours = Record<`is${TypeName}`, Verdict> &
  Record<`check${TypeName}`, Check<unknown>> &
  Record<`${TypeName}Schema`, TypeSchema<unknown>>;

function everySettingHasValue({ schema, values }: SettingsReadResult): boolean {
  for (const key in schema.properties) if (!Object.prototype.hasOwnProperty.call(values, key)) return false;
  return true;
}

/** Adds the one rule across fields that the workloads meet, which no peer can state in a schema. It goes first, as we check it beside other faults too. */
const withRule = (type: TypeName, peer: Verdict): Verdict =>
  type === "SettingsReadResult"
    ? (value) => everySettingHasValue(value as SettingsReadResult) && peer(value)
    : peer;

export async function ourContenders(): Promise<Record<"guard" | "check" | "standard", Contender>> {
  const names = timedTypes.flatMap((name) => [`is${name}`, `check${name}`, `${name}Schema`]);
  const ours = await load<Ours>(bundle(exporting(names)));
  return {
    guard: (type) => ours[`is${type}`],
    check(type) {
      const check = ours[`check${type}`];
      return (value) => check(value).length === 0;
    },
    standard(type) {
      const { validate } = ours[`${type}Schema`]["~standard"];
      return (value) => !validate(value).issues;
    },
  };
}

async function ajvContender(options: Options): Promise<Contender> {
  const validators = await load<Record<TypeName, ValidateFunction>>(bundle(ajvSource(timedTypes, options)));
  return (type) => withRule(type, validators[type]);
}

const zodContender =
  (prepare: (schema: z.ZodType) => z.ZodType): Contender =>
  (type) => {
    const { validate } = prepare(zodOf([refTo(type)]))["~standard"];
    return withRule(type, (value) => "value" in validate(value));
  };

export const peerContenders = async (allErrors: boolean): Promise<Record<string, Contender>> => ({
  Ajv: await ajvContender({ allErrors }),
  "Ajv, own keys": await ajvContender({ allErrors, ownProperties: true }),
  zod: zodContender((schema) => schema),
  "zod, compiled": zodContender((schema) => z.compile(schema)),
});
