import { pascalCase } from "change-case";
import { coreErrors } from "../extract/binding/protocol.js";
import type { ErrorCode, ResultType } from "../model/facts.js";
import type { Linking } from "./linking.js";
import { Names } from "./names.js";
import type { TypeTable } from "./type-table.js";

/** The spec's errors, with those that supplements name or add. */
export function linkErrors(
  { extract, supplements, reporter }: Linking,
  table: TypeTable,
): ErrorCode[] | undefined {
  const directives = new Map(supplements.directives.error.map((directive) => [directive.code, directive]));
  const errors = new Map(extract.errors?.map((error) => [error.code, error]));
  const add = (code: number, name: string, at: ErrorCode["at"]) =>
    errors.set(code, {
      code,
      core: coreErrors.has(code) || undefined,
      section: "",
      origin: "supplement",
      at,
      ...errors.get(code),
      name,
    });
  for (const { code, error, at } of directives.values()) add(code, error, at);
  for (const { errors: codes = [], at } of supplements.directives.operation) {
    for (const code of codes.filter((each) => !errors.has(each))) {
      const core = coreErrors.get(code);
      if (core) add(code, core, at);
      else reporter.report("target-gone", at, { kind: "error", target: code });
    }
  }
  const names = new Names("error", reporter);
  const linked = [...errors.values()].map((error) => {
    const directive = directives.get(error.code);
    names.claim(error.name, directive?.at ?? error.at);
    const chosen = directive?.data ? { name: directive.data, at: directive.at } : undefined;
    const shape = error.data ?? (chosen && {});
    return {
      ...error,
      data: shape && table.refer(shape, { chosen, fallback: `${error.name}ErrorData`, owner: error }),
    };
  });
  return linked.length > 0 ? linked : undefined;
}

export const linkResultTypes = ({ extract }: Linking, table: TypeTable): ResultType[] | undefined =>
  extract.resultTypes?.map((each) => ({
    ...each,
    schema: table.refer(each.schema, { fallback: `${pascalCase(each.resultType)}Result`, owner: each }),
  }));
