import { StructureKind } from "ts-morph";
import type { Model } from "../../model/model.js";
import { UniqueNames } from "../../unique-names.js";
import { docComment, header, literalKey } from "../code-text.js";
import { moduleText } from "../module-text.js";
import { featuresOf } from "./features.js";
import { appPart, type Member, membersOf } from "./members.js";
import { objectText } from "./shapes.js";

/** Each import of a client, after the text that shows it is needed. Namespaces keep a spec's names from hiding ours. */
const clientImports: [use: RegExp, line: string][] = [
  [/^/, 'import type { Connection } from "../app-runtime/connection.js";'],
  [/^calls\./m, 'import * as calls from "../app-runtime/operations.js";'],
  [/^/, 'import * as access from "../app-runtime/slots.js";'],
  [/^Live</m, 'import type { Live } from "../runtime/live.js";'],
  [/ operations\./, 'import * as operations from "./client/operations.js";'],
  [/[ (]slots\./, 'import * as slots from "./client/slots.js";'],
  [/[ <]types\./, 'import type * as types from "./types/index.js";'],
];

/** An object with a `then` method can't be returned from an async function. */
export const memberNames = (reserved: readonly string[]) => new UniqueNames([...reserved, "then"]);

/** The members of a spec's client, each under the name that it gets there. */
export function namedMembers(model: Model): Member[] {
  const names = memberNames(["features"]);
  return membersOf(appPart(model)).map((member) => ({ ...member, name: names.claim(member.name) }));
}

/** `NAME/client.ts`: the interface of a spec's client, and the function that makes one. */
export function clientFile(model: Model, members: readonly Member[] = namedMembers(model)): string {
  const features = featuresOf(model);
  const code = [
    ...members.flatMap(({ type, value }) => [type, value]),
    ...features.map(({ probe }) => probe),
  ].join("\n");
  const client = objectText({
    features: objectText(Object.fromEntries(features.map(({ name, probe }) => [name, probe]))),
    ...Object.fromEntries(members.map(({ name, value }) => [name, value])),
  });
  return moduleText([
    header(model),
    ...clientImports.filter(([use]) => use.test(code)).map(([, line]) => line),
    {
      kind: StructureKind.TypeAlias,
      leadingTrivia: "\n",
      isExported: true,
      name: "Feature",
      type: features.map(({ name }) => JSON.stringify(name)).join(" | ") || "never",
    },
    {
      kind: StructureKind.Interface,
      docs: ["What the spec lets an app send, receive and read."],
      isExported: true,
      name: "Client",
      properties: [
        {
          name: "features",
          type: "{ readonly [Name in Feature]: access.Probe }",
          doc: ["What `supports` asks."],
        },
        ...members,
      ].map(({ name, type, doc }) => ({
        leadingTrivia: `${docComment(doc)}\n`,
        isReadonly: true,
        name: literalKey(name),
        type,
      })),
    },
    {
      kind: StructureKind.Function,
      isExported: true,
      name: "createClient",
      parameters: [{ name: code.includes("(connection") ? "connection" : "_connection", type: "Connection" }],
      returnType: "Client",
      statements: `return ${client};`,
    },
  ]);
}
