import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { printTable } from "../support/table.js";
import { extgen, measure } from "./measure.js";

const times = (count: number, part: (index: number) => string, separator = "\n") =>
  Array.from({ length: count }, (_, index) => part(index)).join(separator);
const fenced = (language: string, text: string) => `\`\`\`${language}\n${text}\n\`\`\`\n`;
const spec = (body: string) => `# Acme\n\n## Things\n\n${body}\n`;

/** Documents that grow in one direction only. The revised version changes each of the `count` parts. */
const shapes: Record<string, (count: number, revised: boolean) => string> = {
  methods: (count, revised) =>
    spec(
      times(count, (i) =>
        [
          `The app sends \`acme/m${i}\` to the host with \`M${i}Params\`. The host MUST answer with \`M${i}Result\`.\n`,
          fenced(
            "ts",
            `interface M${i}Params { a: ${revised ? "number" : "string"} }\ninterface M${i}Result { b: string }`,
          ),
          fenced(
            "json",
            `{ "jsonrpc": "2.0", "id": ${i}, "method": "acme/m${i}", "params": { "a": ${revised ? 1 : '"x"'} } }`,
          ),
        ].join("\n"),
      ),
    ),
  fields: (count, revised) =>
    spec(
      fenced(
        "ts",
        `interface Wide {\n${times(count, (i) => `  f${i}: ${revised ? "number" : "string"};`)}\n}`,
      ),
    ),
  table: (count, revised) =>
    spec(
      `Servers MAY set \`_meta["acme/wide"]\` on a tool.\n\n| Field | Type | Required | Description |\n| --- | --- | --- | --- |\n` +
        times(count, (i) => `| \`f${i}\` | \`${revised ? "number" : "string"}\` | No | The value ${i}. |`),
    ),
  union: (count, revised) =>
    spec(
      fenced(
        "ts",
        `type Event =\n${times(count, (i) => `  | { kind: "k${i}"; value: ${revised ? "number" : "string"} }`)};`,
      ),
    ),
  chain: (count, revised) =>
    spec(
      fenced(
        "ts",
        `${times(count, (i) => `interface T${i} { next?: T${i + 1}; value: ${revised ? "number" : "string"} }`)}\ntype T${count} = string;`,
      ),
    ),
  sentences: (count, revised) =>
    spec(
      `${fenced("ts", "type Id = string;")}\n` +
        times(count, (i) =>
          revised
            ? `The host MUST always display the item \`i${i}\` in the side panel of the window.\n`
            : `The host MUST show the item \`i${i}\` in the side panel of the window.\n`,
        ),
    ),
};

const counts = [200, 800];

/** What a command costs on each shape. With four times the parts, linear work takes at most four times as long. */
export function printShapes(scratch: string, argsFor: (file: string, revised: string) => string[]): void {
  const [file, revised] = [join(scratch, "shape.md"), join(scratch, "revised.md")];
  const rows = Object.entries(shapes).map(([name, shape]) => [
    name,
    ...counts.flatMap((count) => {
      writeFileSync(file, shape(count, false));
      writeFileSync(revised, shape(count, true));
      const { cpuSeconds, megabytes } = measure(scratch, [extgen, ...argsFor(file, revised)]);
      return [cpuSeconds, megabytes];
    }),
  ]);
  printTable(["Shape", ...counts.flatMap((count) => [`${count} parts, CPU s`, "MB"])], rows);
}
