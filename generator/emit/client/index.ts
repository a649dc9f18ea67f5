import type { Spec } from "../../spec/spec.js";
import { header } from "../code-text.js";
import type { Files } from "../files.js";
import { appFile, placeClients } from "./app-entry.js";
import { hooksFile } from "./hooks.js";
import { appPart } from "./members.js";
import { ownStandard } from "./own-standard.js";
import { clientFile } from "./spec-client.js";
import { emitStandard } from "./standard.js";
import { wireFiles } from "./wire.js";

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

/** A client for each spec on that of MCP Apps itself, the entry point that joins them, and its hooks. */
export async function emitClient(specs: readonly Spec[]): Promise<Files> {
  const standard = specs.find(({ config }) => config.standard);
  const extensions = specs.filter((spec) => spec !== standard);
  const { members, files } = await (standard ? emitStandard(standard.model, true) : ownStandard());
  const clients = placeClients(extensions, members);
  const mark = header(...specs.map(({ model }) => model));
  return new Map([
    ...Object.entries(files),
    ...extensions.flatMap(modelFiles),
    ["sdk/src/app/index.ts", appFile(mark, clients)],
    ["sdk/src/react/index.ts", hooksFile(mark, clients, members)],
  ]);
}
