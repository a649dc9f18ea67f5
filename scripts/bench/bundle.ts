import { printTable } from "./support/table.js";
import { ajvSource } from "./support/validators/ajv.js";
import { bundle, exporting, gzipBytes } from "./support/validators/bundling.js";
import { typeNames } from "./support/validators/types.js";

export default async function bundleSizes(): Promise<void> {
  const sources = {
    "Five `isT`": exporting(typeNames.map((name) => `is${name}`)),
    "Five `isT` and `checkT`": exporting(typeNames.flatMap((name) => [`is${name}`, `check${name}`])),
    "Five `TSchema`, with their JSON Schema": exporting(typeNames.map((name) => `${name}Schema`)),
    "`isResourceWriteResult` alone": exporting(["isResourceWriteResult"]),
    "The five from Ajv standalone, all errors": ajvSource(typeNames, { allErrors: true }),
  };
  const rows = Object.entries(sources).map(([title, source]) => {
    const code = bundle(source);
    return [title, `${Buffer.byteLength(code)}`, `${gzipBytes(code)}`];
  });
  printTable(["Bundle", "Minified bytes", "Gzip bytes"], rows);
}
