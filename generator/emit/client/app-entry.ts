import { posix } from "node:path";
import { camelCase, pascalCase } from "change-case";
import type { Spec } from "../../spec/spec.js";
import { UniqueNames } from "../../unique-names.js";
import { behaviourExports } from "../behaviour-exports.js";
import { literalKey } from "../code-text.js";
import { render } from "../render.js";
import type { Member } from "./members.js";
import { memberNames } from "./spec-client.js";

/** What the hand-written part of the client calls its members. */
export const commonMembers = [
  "toolInput",
  "partialToolInput",
  "toolResult",
  "toolOutput",
  "toolError",
  "callTool",
  "supports",
  "features",
  "hostContext",
  "hostInfo",
  "hostCapabilities",
  "onTeardown",
  "close",
];

/** A spec's client within the whole. */
export interface PlacedClient extends Spec {
  /** The member of the whole that holds it. */
  member: string;
  /** What the names of its type and functions are made from. */
  stem: string;
}

export function placeClients(specs: readonly Spec[], standard: readonly Member[]): PlacedClient[] {
  const members = memberNames([...commonMembers, ...standard.map(({ name }) => name)]);
  const stems = new UniqueNames(["App", "Common", "Core", "Spec", ""]);
  return specs.map((spec) => ({
    ...spec,
    member: members.claim(camelCase(spec.model.name)),
    stem: stems.claim(pascalCase(spec.model.name).replace(/^(?=\d)/, "Spec")),
  }));
}

/** `app/index.ts`: the two ways to the client that joins those of the specs. */
export function appFile(header: string, clients: readonly PlacedClient[]): string {
  return render("client-index", {
    header,
    clients: clients.map(({ model, config, member, stem }) => {
      const created = `create${stem}Client(connection)`;
      return {
        stem,
        folder: model.name,
        member: literalKey(member),
        extension: config.extendApp ? posix.relative("sdk/app", config.extendApp) : false,
        value: config.extendApp ? `extend${stem}Client(${created}, connection)` : created,
      };
    }),
    behaviour: behaviourExports(clients, "sdk/app"),
  });
}
