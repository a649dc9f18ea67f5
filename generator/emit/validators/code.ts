/** An expression that knows whether it needs brackets inside another. */
export interface Test {
  operator?: "&&" | "||";
  parts: string[];
}

export const single = (code: string): Test => ({ parts: [code] });

export const inline = ({ operator, parts }: Test): string => parts.join(` ${operator} `);

function joined(operator: "&&" | "||", tests: readonly (Test | string)[], empty: string): Test {
  const parts = tests
    .flatMap((test) => {
      if (typeof test === "string") return [test];
      return test.operator && test.operator !== operator ? [`(${inline(test)})`] : test.parts;
    })
    .filter((part) => part !== empty);
  const [only] = tests;
  if (tests.length === 1 && typeof only === "object") return only;
  return parts.length > 1 ? { operator, parts } : single(parts[0] ?? empty);
}

export const all = (tests: readonly (Test | string)[]): Test => joined("&&", tests, "true");
export const any = (tests: readonly (Test | string)[]): Test => joined("||", tests, "false");

export function not(test: Test): string {
  const code = inline(test);
  if (test.operator) return `!(${code})`;
  if (/^[\w.]+\([\w$., ]*\)$/.test(code)) return `!${code}`;
  return /^(?:typeof )?[\w$.]+ === /.test(code) ? code.replace(" === ", " !== ") : `!(${code})`;
}

export const indent = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

export const block = (head: string, lines: readonly string[]): string[] => [
  `${head} {`,
  ...indent(lines),
  "}",
];

const lineWidth = 100;

export function when(condition: string, statement: string): string[] {
  const line = `if (${condition}) ${statement}`;
  return line.length <= lineWidth ? [line] : block(`if (${condition})`, [statement]);
}

/** A primitive as code, in the quotes that need less escaping. */
export function quote(value: unknown): string {
  const json = JSON.stringify(value);
  return typeof value === "string" && value.includes('"') && !/['\\]/.test(value)
    ? `'${json.slice(1, -1).replaceAll('\\"', '"')}'`
    : json;
}
