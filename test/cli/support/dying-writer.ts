// Writes the files of a JSON argument, and kills itself just before its Nth rename.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { Reporter } from "../../../generator/diagnostics/reporter.js";
import { writeOutput } from "../../../generator/output/write.js";

const [folder = "", files = "", fatal = ""] = process.argv.slice(2);
const rename = fs.renameSync;
let renames = 0;
fs.renameSync = (from, to) => {
  if (++renames === Number(fatal)) process.kill(process.pid, "SIGKILL");
  rename(from, to);
};
syncBuiltinESMExports();

const written = await writeOutput(
  folder,
  { derived: new Map(Object.entries(JSON.parse(files))) },
  new Reporter(),
);
process.exitCode = written ? 0 : 2;
