import { StructureKind } from "ts-morph";
import { capitalised } from "../../text/wording.js";
import { UniqueNames } from "../../unique-names.js";
import { behaviourExports } from "../behaviour-exports.js";
import { docComment, isIdentifier } from "../code-text.js";
import { moduleText, type Statement } from "../module-text.js";
import type { PlacedClient } from "./app-entry.js";
import type { Member } from "./members.js";
import { namedMembers } from "./spec-client.js";

/** The hooks of `react-runtime`. A generated one of the same name would hide it. */
export const commonHooks = [
  "useApp",
  "useLive",
  "useSupports",
  "useDraft",
  "useCallTool",
  "useTeardown",
  "useToolInput",
  "usePartialToolInput",
  "useToolResult",
  "useToolOutput",
  "useToolError",
  "useHostContext",
  "useHostStyles",
  "useDisplayMode",
];

const access = (key: string) => (isIdentifier(key) ? `.${key}` : `[${JSON.stringify(key)}]`);

/** `react/index.ts`: the hand-written hooks, and one for each value that a spec has in the host context. */
export function hooksFile(
  header: string,
  clients: readonly PlacedClient[],
  standard: readonly Member[],
): string {
  const names = new UniqueNames(commonHooks);
  const values = [
    ...standard.map((member) => ({ ...member, holder: "" })),
    ...clients.flatMap(({ model, member }) =>
      namedMembers(model).map((it) => ({ ...it, holder: access(member) })),
    ),
  ];
  const hooks = values
    .filter(({ reads }) => reads === "host-context")
    .map(
      ({ name, doc, holder }): Statement => ({
        kind: StructureKind.Function,
        leadingTrivia: `${docComment(doc)}\n`,
        isExported: true,
        name: names.claim(`use${capitalised(name)}`),
        statements: `return useLive(useApp()${holder}${access(name)});`,
      }),
    );
  const runtime = "../react-runtime/index.js";
  return moduleText([
    header,
    ...(hooks.length > 0 ? [`import { useApp, useLive } from "${runtime}";`] : []),
    ...[runtime, ...behaviourExports(clients, "sdk/react")].map(
      (moduleSpecifier): Statement => ({ kind: StructureKind.ExportDeclaration, moduleSpecifier }),
    ),
    ...hooks,
  ]);
}
