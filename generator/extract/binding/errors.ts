import { pascalCase } from "change-case";
import { distinct, groupBy } from "../../collections.js";
import { plainText } from "../../markdown/document.js";
import type { ErrorCode, Fact, Operation } from "../../model/facts.js";
import type { Schema } from "../../schema/schema.js";
import { writtenFields } from "./declared-carriers.js";
import type { Evidence } from "./evidence.js";
import { inferSchema, type Sample } from "./infer.js";
import { sketchAt, textAt } from "./loose-json.js";
import { coreErrors } from "./protocol.js";

/** One place that gives a code. */
interface Sighting extends Fact {
  code: number;
  name?: string;
  data?: Schema;
  sample?: Sample;
  /** The names beside it, of which some may be methods. */
  beside: readonly string[];
}

const code = /(?<![\w.])[-−](3[12]\d{3})(?!\.?\d)/;
const codeIn = (text: string): number | undefined =>
  code.test(text) ? -Number(code.exec(text)?.[1]) : undefined;

function declaredErrors({ declared, types: { definitions }, outline }: Evidence): Sighting[] {
  const typed = declared.flatMap(({ name, schema, section, at }): Sighting[] => {
    const outer = new Map(writtenFields(schema, definitions));
    const fields = outer.has("error") ? new Map(writtenFields(outer.get("error"), definitions)) : outer;
    const value = fields.get("code")?.const;
    const isError = typeof value === "number" && (value < 0 || name.includes("Error"));
    return isError
      ? [{ code: value, name, data: fields.get("data"), beside: [], section, origin: "declared", at }]
      : [];
  });
  const constants = outline.placed.flatMap(({ block, section }) =>
    block.kind === "code" && block.language === "ts"
      ? [...block.text.matchAll(/\b([A-Z]\w{0,80}) ?[=:] ?(-3[12]\d{3})\b/g)].map(
          ([, name, value]): Sighting => ({
            code: Number(value),
            name,
            beside: [],
            section,
            origin: "declared",
            at: block.at,
          }),
        )
      : [],
  );
  return [...typed, ...constants];
}

function tabledErrors({ outline }: Evidence): Sighting[] {
  return outline.placed.flatMap(({ block, section }) => {
    if (block.kind !== "table") return [];
    const titles = block.header.map(plainText);
    const codes = titles.findIndex((title) => /\bcode\b/i.test(title) && !/http|status/i.test(title));
    const names = titles.findIndex(
      (title, index) => index !== codes && /\b(?:name|error|message|meaning)\b/i.test(title),
    );
    return block.rows.flatMap(({ cells, at }): Sighting[] => {
      const texts = cells.map(plainText);
      const value = /^[-−]\d+/.exec(texts[codes] ?? "")?.[0];
      const beside = cells.flat().map((inline) => inline.value);
      return value
        ? [{ code: -Number(value.slice(1)), name: texts[names], beside, section, origin: "declared", at }]
        : [];
    });
  });
}

function shownErrors({ shown }: Evidence): Sighting[] {
  return shown.flatMap(({ sketch, answers, section, at }): Sighting[] => {
    const value = sketchAt(sketch, ["error", "code"])?.value;
    const data = sketchAt(sketch, ["error", "data"]);
    if (!Number.isInteger(value)) return [];
    const name = textAt(sketch, "error", "message")?.split(":")[0];
    return [
      {
        code: Number(value),
        name,
        sample: data && { sketch: data, section, at },
        beside: answers ? [answers] : [],
        section,
        origin: "example",
        at,
      },
    ];
  });
}

/** A code in a sentence, perhaps with its name in brackets or in code. The items under it in a list speak of it too. */
function statedErrors({ sentences }: Evidence): Sighting[] {
  return sentences.flatMap(({ text, spans, scope = [], section, at }): Sighting[] => {
    const own = [...text.matchAll(new RegExp(`${code.source}\`?(?: \\(\`?([\\w ]+)\`?\\))?`, "g"))];
    const named = own.length === 1 ? spans.find((span) => /^[A-Z]\w+Error$/.test(span)) : undefined;
    const found =
      own.length > 0
        ? own.map(([all, , name = named]) => ({ value: codeIn(all), name }))
        : scope.map((span) => ({ value: codeIn(span), name: undefined }));
    return found.flatMap(({ value, name }) =>
      value ? [{ code: value, name, beside: spans, section, origin: "prose", at }] : [],
    );
  });
}

/** A name from a table, a declaration or brackets, or else the message that all its examples have. */
function nameOf(value: number, sightings: readonly Sighting[]): string {
  const names = (ofExamples: boolean) =>
    distinct(
      sightings.filter(({ origin }) => (origin === "example") === ofExamples).map(({ name = "" }) => name),
    );
  const [message, another] = names(true);
  const name = [...names(false), another === undefined ? (message ?? "") : ""].find(
    (each) => /^[a-z][\w -]*$/i.test(each) && each.split(" ").length <= 5,
  );
  return pascalCase(name ?? "").replace(/(?<=.)Error(?:Response)?$/, "") || `Code${Math.abs(value)}`;
}

/** The errors that a spec names, and its operations with the codes that each is said to answer with. */
export function bindErrors(
  evidence: Evidence,
  operations: readonly Operation[],
): { errors: ErrorCode[]; operations: Operation[] } {
  const sightings = [declaredErrors, tabledErrors, shownErrors, statedErrors].flatMap((read) =>
    read(evidence),
  );
  const taken = new Set<string>(coreErrors.values());
  const errors = [...groupBy(sightings, (each) => each.code)].map(([value, group]): ErrorCode => {
    const { section, origin, at } = group[0] as Sighting;
    const core = coreErrors.get(value);
    if (core) return { code: value, name: core, core: true, section, origin, at };
    const wished = nameOf(value, group);
    const name = taken.has(wished) ? `Code${Math.abs(value)}` : wished;
    taken.add(name);
    const samples = group.flatMap(({ sample }) => sample ?? []);
    const data =
      group.find((each) => each.data)?.data ??
      (samples.length > 0 ? inferSchema(samples, evidence.types) : undefined);
    return { code: value, name, data, section, origin, at };
  });

  const requests = operations.filter(({ kind }) => kind === "request");
  const [byMethod, bySection] = [
    groupBy(requests, ({ method }) => method),
    groupBy(requests, ({ section }) => section),
  ];
  const pairs = sightings.flatMap((sighting) => {
    const named = sighting.beside.flatMap((name) => byMethod.get(name) ?? []);
    const [only, another] = bySection.get(sighting.section) ?? [];
    const isOwn = only && !another && (sighting.origin !== "example" || sighting.beside.length === 0);
    return (named.length > 0 ? named : isOwn ? [only] : []).map((operation) => ({ operation, sighting }));
  });
  const byOperation = groupBy(pairs, ({ operation }) => operation);
  return {
    errors,
    operations: operations.map((operation) => {
      const found = byOperation.get(operation)?.map(({ sighting }) => sighting) ?? [];
      const origin = found.at(-1)?.origin;
      if (!origin) return operation;
      const codes = distinct(found.map((each) => each.code)).sort((a, b) => b - a);
      return {
        ...operation,
        errors: codes,
        origins: origin === operation.origin ? operation.origins : { ...operation.origins, errors: origin },
      };
    }),
  };
}
