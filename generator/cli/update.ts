import { readFileSync } from "node:fs";
import type { Reporter } from "../diagnostics/reporter.js";
import { withoutProse } from "../model/stored.js";
import { bundledSpecs, specNamed } from "../spec/bundled.js";
import { pinnedTextFile, readPin, readPinnedExtract, writePin } from "../spec/pin.js";
import { readDocument } from "../spec/read-document.js";
import { say } from "./terminal.js";
import type { UpdateOptions } from "./update-command.js";

export function update(
  name: string,
  source: string | undefined,
  options: UpdateOptions,
  reporter: Reporter,
): boolean {
  const spec = specNamed(bundledSpecs(reporter, options.project), name, reporter);
  if (!spec) return false;
  const pin = readPin(spec, reporter);
  const file = options.cached ? pinnedTextFile(spec, pin) : source;
  if (!file)
    reporter.report("update-needs-source", undefined, { name, reason: "There is no document to read" });
  const extract = file && readDocument(file, reporter, readPinnedExtract(spec, reporter));
  if (!extract || reporter.failed) return false;
  writePin(spec, readFileSync(file), withoutProse(extract), options.address ?? pin?.address);
  say(`Pinned ${name}.`);
  return false;
}
