/** Prints a markdown table. Numbers keep three significant digits. */
export function printTable(head: readonly string[], rows: readonly (readonly (string | number)[])[]): void {
  const show = (cell: string | number): string =>
    typeof cell === "number" ? cell.toLocaleString("en-US", { maximumSignificantDigits: 3 }) : cell;
  for (const row of [head, head.map(() => "---"), ...rows]) console.log(`| ${row.map(show).join(" | ")} |`);
  console.log();
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}
