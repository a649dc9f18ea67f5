import { Option } from "commander";

export const projectOption = (): Option =>
  new Option("--project <dir>", "a folder whose spec/ and .cache/ stand in for extgen's own");

export const defaultOut = "generated";

/** Gathers an option that may be given more than once. */
export const collect = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];

const reportFormats = ["text", "markdown", "json", "github"] as const;
export type ReportFormat = (typeof reportFormats)[number];

export const formatOption = (): Option =>
  new Option("--format <format>", "how to print the report").choices(reportFormats).default("text");
