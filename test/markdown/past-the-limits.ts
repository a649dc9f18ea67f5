import { parse } from "./support.js";

const documents = [
  Array.from({ length: 1_000 }, (_, depth) => `${"  ".repeat(depth)}- a`).join("\n"),
  `${">".repeat(50_000)} a`,
  `${"- ".repeat(20_000)}a`,
  "*a [".repeat(10_000),
  "a ".repeat(5_000_000),
  `- a\n${"  - b\n".repeat(100_000)}`,
  "\n".repeat(16_000_000),
  "- A. B. C.\n".repeat(500_000),
];

for (const text of documents) console.log(parse(text).reporter.diagnostics[0]?.message);
