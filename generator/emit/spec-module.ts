import { StructureKind, type WriterFunction } from "ts-morph";
import type { Model } from "../model/model.js";
import { docComment, header } from "./code-text.js";
import { moduleText, type Statement } from "./module-text.js";

/** The modules that a file in a spec's folder may use. Namespaces keep the spec's names apart from ours. */
const modules = {
  McpClient: "@modelcontextprotocol/client",
  clientCapabilities: "../runtime/client-capabilities.js",
  clientReceive: "../runtime/client-receive.js",
  clientResults: "../runtime/client-results.js",
  clientSend: "../runtime/client-send.js",
  rpc: "../runtime/rpc-error.js",
  serverCapabilities: "../runtime/server-capabilities.js",
  serverClient: "../runtime/server-client.js",
  serverReceive: "../runtime/server-receive.js",
  serverRespond: "../runtime/server-respond.js",
  serverSend: "../runtime/server-send.js",
  slotHelpers: "../runtime/slot-helpers.js",
  errors: "./errors.js",
  operations: "./operations.js",
  resultTypes: "./result-types.js",
  slots: "./slots.js",
  Types: "./types/index.js",
  Validators: "./validators/index.js",
};

const typesOnly = new Set(["McpClient", "Types"]);

/** A module in a spec's folder, with an import of each of those modules that its code uses. */
export function specModule(model: Model, statements: readonly Statement[]): string {
  const body = statements.length > 0 ? moduleText(statements) : "export {};\n";
  const code = body.replace(/^ *\/\*\*.*?\*\//gms, "");
  const imports = Object.entries(modules)
    .filter(([name]) => new RegExp(`(?<![\\w.])${name}[.)]`).test(code))
    .map(
      ([name, moduleSpecifier]): Statement => ({
        kind: StructureKind.ImportDeclaration,
        namespaceImport: name,
        moduleSpecifier,
        isTypeOnly: typesOnly.has(name),
      }),
    );
  return `${moduleText([header(model), ...imports])}\n${body}`;
}

export interface Property {
  name: string;
  value: string;
  doc?: Parameters<typeof docComment>[0];
}

/** Unlike ts-morph's own writer of objects, it gives each property its comment. */
export const objectLiteral =
  (properties: readonly Property[]): WriterFunction =>
  (writer) =>
    writer.inlineBlock(() => {
      for (const { name, value, doc = [] } of properties) {
        const comment = docComment(doc);
        writer.conditionalWriteLine(comment !== "", comment).writeLine(`${name}: ${value},`);
      }
    });

/** An exported constant. As a structure, ts-morph would indent a value of several lines one level too deep. */
export const exportedConstant =
  (name: string, doc: string, value: WriterFunction): WriterFunction =>
  (writer) => {
    if (writer.getLength() > 0) writer.blankLineIfLastNot();
    value(writer.writeLine(docComment([doc])).write(`export const ${name} = `));
    writer.write(";");
  };

/** What a call needs beside its operation to throw the spec's own errors. */
export const errorsArgument = ({ errors }: Model): string => (errors?.length ? ", errors" : "");
