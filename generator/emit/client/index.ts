import type { Spec } from "../../spec/spec.js";
import type { Files } from "../files.js";
import { appFile, placeClients } from "./app-entry.js";
import { hooksFile } from "./hooks.js";
import { appPart } from "./members.js";
import { clientFile } from "./spec-client.js";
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

/** A client for each spec, the entry point that joins them, and its hooks. */
export function emitClient(specs: readonly Spec[]): Files {
  const clients = placeClients(specs);
  return new Map([
    ...specs.flatMap(modelFiles),
    ["sdk/src/app/index.ts", appFile(clients)],
    ["sdk/src/react/index.ts", hooksFile(clients)],
  ]);
}
