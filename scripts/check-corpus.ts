// Runs the corpus's own scoring script on the built command, and fails below the thresholds.
import { execFileSync } from "node:child_process";
import { join } from "node:path";

const leastRight = 0.9;
const neverAllowed = ["wrong", "missed", "refused", "invented"];

const [folder = "../shared/corpus"] = process.argv.slice(2);
const report = execFileSync(process.execPath, [join(folder, "score.mjs"), folder], {
  encoding: "utf8",
}).trim();
const counts = JSON.parse(report.slice(report.lastIndexOf("\n") + 1)) as Record<string, number>;
const { right = 0 } = counts;
const total = Object.values(counts).reduce((sum, count) => sum + count, 0) - (counts.invented ?? 0);

console.log(`${report}\n${right} of ${total} facts are right.`);
if (total === 0 || right < leastRight * total || neverAllowed.some((verdict) => counts[verdict] !== 0)) {
  console.error(`At least ${leastRight * 100}% must be right, and none ${neverAllowed.join(", ")}.`);
  process.exitCode = 1;
}
