import { readFileSync } from "node:fs";
import { program } from "commander";
import writeFileAtomic from "write-file-atomic";
import { corePinPath } from "../generator/spec/core-schema.js";
import { jsonText } from "../generator/spec/versioned-json.js";
import { type CoreOrigin, corePin } from "./core-pin.js";

program
  .name("pin-core-schema")
  .description("Pins the official MCP schema in spec/mcp/core.json.")
  .argument("<file>", "schema.json, as published")
  .argument("<legacy-file>", "the same for the last version with initialize")
  .option("--protocol-version <date>", "the version that it describes", "2026-07-28")
  .option("--legacy-version <date>", "the version of the second file", "2025-11-25")
  .option("--revision <commit>", "the commit that it is from", "b0f60ba5409db7a6582440a7b473cc0398890f15")
  .action((file: string, legacyFile: string, origin: CoreOrigin) => {
    const pin = corePin(
      { modern: readFileSync(file, "utf8"), legacy: readFileSync(legacyFile, "utf8") },
      origin,
    );
    writeFileAtomic.sync(corePinPath, jsonText(pin));
    console.log(`Pinned ${Object.keys(pin.definitions).length} types of MCP ${pin.protocolVersion}.`);
  })
  .parse();
