import colors from "picocolors";
import type { Diagnostic, Position } from "./diagnostic.js";

const excerptWidth = 120;

/** Keeps a spec's text from moving the cursor, recolouring or reordering a terminal. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, " ");

function excerpt({ source, line, column }: Position): string[] {
  const text = source.text.split(/\r\n?|\n/, line)[line - 1] ?? "";
  if (!text.trim()) return [];
  const start = column > excerptWidth ? column - excerptWidth / 2 : 0;
  const gutter = " ".repeat(String(line).length);
  return [
    `  ${colors.dim(`${line} |`)} ${printable(text.slice(start, start + excerptWidth))}`,
    `  ${colors.dim(`${gutter} |`)} ${" ".repeat(column - 1 - start)}^`,
  ];
}

export function formatDiagnostic({ code, severity, message, fix, at }: Diagnostic): string {
  const label = (severity === "error" ? colors.red : colors.yellow)(`${severity} ${code}`);
  const place = at ? `${printable(at.source.file)}:${at.line}:${at.column}: ` : "";
  return [
    `${place}${label}: ${printable(message)}`,
    ...(at ? excerpt(at) : []),
    `  ${colors.cyan("fix:")} ${printable(fix)}`,
  ].join("\n");
}
