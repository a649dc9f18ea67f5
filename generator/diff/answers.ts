// What a server may answer with, beside an operation's result: the spec's errors and its own result types.
import type { ErrorCode, Operation, ResultType } from "../model/facts.js";
import type { Schema } from "../schema/schema.js";
import { code, listed } from "../text/wording.js";
import { type Area, bothSides, type Change, type Pair, sides } from "./change.js";
import { type Context, isInferred, type Note, noted, severityOf } from "./context.js";
import { flowOf } from "./flows.js";
import { match } from "./matching.js";
import { diffSchemas } from "./schema/findings.js";

const peers = ["server", "host"] as const;

function diffShape<F extends ErrorCode | ResultType>(
  context: Context,
  [area, name]: [Area, string],
  pair: Pair<F>,
  schemaOf: (fact: F) => Schema | undefined,
): Change[] {
  const schemas = bothSides((side) => schemaOf(pair[side]) ?? {});
  const inferred = sides.some((side) => isInferred(pair[side], schemas[side]) || !schemaOf(pair[side]));
  return diffSchemas(context.comparer, { area, name, schemas, flow: flowOf([peers]), inferred });
}

/** The methods that answer with it, by which an error is known when its code and name both change. */
const usersOf = (error: ErrorCode, operations: readonly Operation[]): string =>
  String(operations.flatMap(({ id, errors }) => (errors?.includes(error.code) ? [id] : [])).sort());

export function diffErrors(context: Context): Change[] {
  const lists = bothSides((side) => {
    const { errors = [], operations } = context.facts[side];
    return errors.map((error) => ({ ...error, users: usersOf(error, operations) }));
  });
  const { pairs, rest } = match(
    lists,
    (error) => `${error.code} ${error.name}`,
    (error) => error.name,
    (error) => String(error.code),
    (error) => `${error.section} ${error.users}`,
  );
  const about = (error: ErrorCode, note: Note) => noted("error", error.name, note);
  const kept = pairs.flatMap((pair) => {
    const { old, new: next } = pair;
    const severity = severityOf(old.origin, next.origin);
    const notes: Note[] = [];
    if (old.code !== next.code) {
      const phrase = `now has the code ${code(String(next.code))}, and had ${code(String(old.code))}`;
      notes.push({ kind: "changed", phrase, severity, breaks: peers });
    } else if (old.name !== next.name) {
      // A name is often made from the words of a message.
      const names = { old: old.name, new: next.name };
      const phrase = `is now called ${code(next.name)}, which changes nothing on the wire`;
      notes.push({ kind: "renamed", phrase, names, severity: "review", breaks: ["imports"] });
    }
    // The data of MCP's own errors is MCP's to define.
    const data =
      old.core || next.core
        ? []
        : diffShape(context, ["error", `${next.name} data`], pair, (error) => error.data);
    return [...notes.map((note) => about(old, note)), ...data].map(context.locate(next, "new"));
  });
  const gone = rest.old.map((error) => {
    const phrase = `is gone (it had the code ${code(String(error.code))})`;
    const severity = error.origin === "example" ? "review" : severityOf(error.origin);
    return context.locate(
      error,
      "old",
    )(about(error, { kind: "removed", phrase, severity, breaks: ["imports"] }));
  });
  const added = rest.new.map((error) => {
    const phrase = `is a new error, with the code ${code(String(error.code))}`;
    return context.locate(error, "new")(about(error, { kind: "added", phrase, severity: "compatible" }));
  });
  return [...kept, ...gone, ...added];
}

export function diffResultTypes(context: Context): Change[] {
  const { pairs, rest } = match(
    bothSides((side) => context.facts[side].resultTypes ?? []),
    (type) => type.resultType,
    (type) => type.schema.$ref,
  );
  const subjectOf = ({ resultType }: ResultType) => `resultType "${resultType}"`;
  const about = (type: ResultType, note: Omit<Note, "breaks">) =>
    noted("operation", subjectOf(type), { ...note, breaks: peers });
  const methodsOf = ({ methods }: ResultType) => listed(methods.toSorted().map(code));
  const kept = pairs.flatMap((pair) => {
    const { old, new: next } = pair;
    const notes: Note[] = [];
    if (old.resultType !== next.resultType) {
      const phrase = `is now called ${code(next.resultType)}`;
      notes.push({ kind: "renamed", phrase, severity: severityOf(old.origin, next.origin) });
    }
    if (methodsOf(old) !== methodsOf(next)) {
      const phrase = `now answers ${methodsOf(next)}, and answered ${methodsOf(old)}`;
      notes.push({ kind: "changed", phrase, severity: "review" });
    }
    const shape = diffShape(context, ["operation", subjectOf(next)], pair, (type) => type.schema);
    return [...notes.map((note) => about(old, note)), ...shape].map(context.locate(next, "new"));
  });
  const lone = sides.flatMap((side) =>
    rest[side].map((type) => {
      const phrase = `${side === "new" ? "now" : "no longer"} answers ${methodsOf(type)}`;
      const kind = side === "new" ? "added" : "removed";
      return context.locate(type, side)(about(type, { kind, phrase, severity: "review" }));
    }),
  );
  return [...kept, ...lone];
}
