import { pascalCase } from "change-case";
import type { Fact } from "../model/facts.js";
import type { ModelOperation } from "../model/model.js";
import type { Schema } from "../schema/schema.js";
import type { Linking } from "./linking.js";
import { operationNameWishes } from "./name-wishes.js";
import { isMemberName, Names } from "./names.js";
import type { TypeTable } from "./type-table.js";

export function linkOperations(
  linking: Linking,
  table: TypeTable,
  extensionOf: (section: string) => string,
): ModelOperation[] {
  const { extract, supplements, reporter } = linking;
  const directives = new Map(
    supplements.directives.operation.map((directive) => [directive.operation, directive]),
  );
  const ids = new Set(extract.operations.map(({ id }) => id));
  const names = new Names("operation", reporter, isMemberName);
  for (const { operation: target, name, at } of directives.values()) {
    if (!ids.has(target)) reporter.report("target-gone", at, { kind: "operation", target });
    if (name) names.claim(name, at);
  }
  return extract.operations.map((operation) => {
    const directive = directives.get(operation.id);
    const name = directive?.name ?? names.invent(...operationNameWishes(operation, linking.name));
    const refer = (shape: Schema, given: string | undefined, suffix: string) => {
      const chosen = directive && given ? { name: given, at: directive.at } : undefined;
      // The half that needs a name is the one that was not declared.
      const owner: Fact = operation.origin === "declared" ? { ...operation, origin: "example" } : operation;
      return table.refer(shape, { chosen, fallback: pascalCase(name) + suffix, owner });
    };
    const sender = directive?.sender ?? operation.sender;
    const receiver = directive?.receiver ?? operation.receiver;
    if (operation.sender && (sender !== operation.sender || receiver !== operation.receiver)) {
      const problem = `\`${operation.id}\` goes from the ${operation.sender} to the ${operation.receiver}`;
      reporter.report("supplement-contradicts", directive?.at, { problem });
    }
    if (!sender || !receiver)
      reporter.report("unknown-direction", operation.at, { method: operation.method });
    return {
      name,
      ...operation,
      sender: receiver && sender,
      receiver: sender && receiver,
      params: refer(operation.params, directive?.params, operation.kind === "tool" ? "Arguments" : "Params"),
      result: operation.result && refer(operation.result, directive?.result, "Result"),
      versions: directive?.versions ?? operation.versions,
      extension: extensionOf(operation.section),
      doc: directive?.doc,
    };
  });
}
