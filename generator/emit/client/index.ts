import { camelCase, pascalCase } from "change-case";
import { posix } from "node:path";
import type { Model } from "../../model/model.js";
import type { Spec } from "../../spec/spec.js";
import { UniqueNames } from "../../unique-names.js";
import { behaviourExports } from "../behaviour-exports.js";
import { docComment, header, literalKey } from "../code-text.js";
import type { Files } from "../files.js";
import { render } from "../render.js";
import { featuresOf } from "./features.js";
import { appPart, membersOf } from "./members.js";
import { wireFiles } from "./wire.js";

/** Each import of a client, after the text that shows it is needed. Namespaces keep a spec's names from hiding ours. */
const clientImports: [use: RegExp, line: string][] = [
  [/^calls\./m, 'import * as calls from "../runtime/app-operations.js";'],
  [/^/, 'import * as access from "../runtime/app-slots.js";'],
  [/^Live</m, 'import type { Live } from "../runtime/live.js";'],
  [/ operations\./, 'import * as operations from "./client/operations.js";'],
  [/[ (]slots\./, 'import * as slots from "./client/slots.js";'],
  [/[ <]types\./, 'import type * as types from "./types/index.js";'],
];

/** An object with a `then` method can't be returned from an async function. */
const memberNames = (reserved: readonly string[]) => new UniqueNames([...reserved, "then"]);

function clientFile(model: Model): string {
  const names = memberNames(["features"]);
  const members = membersOf(appPart(model)).map((member) => ({
    ...member,
    name: literalKey(names.claim(member.name)),
    doc: docComment(member.doc, "  "),
  }));
  const features = featuresOf(model).map(({ name, probe }) => ({
    key: literalKey(name),
    probe,
    text: JSON.stringify(name),
  }));
  const code = [
    ...members.flatMap(({ type, value }) => [type, value]),
    ...features.map(({ probe }) => probe),
  ].join("\n");
  return render("client", {
    header: header(model),
    imports: clientImports.filter(([use]) => use.test(code)).map(([, line]) => line),
    parameter: code.includes("(connection") ? "connection" : "_connection",
    members,
    features,
  });
}

function modelFiles({ model, config }: Spec): [string, string][] {
  const { slots, operations } = appPart(model);
  const folder = `sdk/src/${model.name}/client`;
  // Hand-written behaviour may check any type that the spec declares. A bundler drops those that it doesn't.
  const declared = config.extendApp ? model.types.filter(({ origin }) => origin === "declared") : [];
  const wire = Object.entries(
    wireFiles(
      model,
      slots,
      operations,
      declared.map(({ name }) => name),
    ),
  );
  return [
    [`${folder}.ts`, clientFile(model)],
    ...wire.map(([name, text]): [string, string] => [`${folder}/${name}.ts`, text]),
  ];
}

const commonMembers = ["toolInput", "toolResult", "toolOutput", "supports", "callTool"];

function appFile(specs: readonly Spec[]): string {
  const members = memberNames(commonMembers);
  const stems = new UniqueNames(["App", "Common", "Core", ""]);
  const clients = specs.map(({ model, config }) => {
    const stem = stems.claim(pascalCase(model.name).replace(/^(?=\d)/, "Spec"));
    const created = `create${stem}Client(connection)`;
    return {
      stem,
      folder: model.name,
      member: literalKey(members.claim(camelCase(model.name))),
      extension: config.extendApp ? posix.relative("sdk/app", config.extendApp) : false,
      value: config.extendApp ? `extend${stem}Client(${created}, connection)` : created,
    };
  });
  return render("client-index", {
    header: header(...specs.map(({ model }) => model)),
    clients,
    feature: clients.map(({ stem }) => `keyof ${stem}Client["features"]`).join(" | ") || "never",
    behaviour: behaviourExports(specs, "sdk/app"),
  });
}

/** A client for each spec, and `extendApp`, which joins them. */
export function emitClient(specs: readonly Spec[]): Files {
  return new Map([...specs.flatMap(modelFiles), ["sdk/src/app/index.ts", appFile(specs)]]);
}
