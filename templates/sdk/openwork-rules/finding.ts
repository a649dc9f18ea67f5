import type { errorCodes } from "../openwork/constants.js";
import type { RuleName } from "../openwork/rules.js";
import type { Finding } from "../runtime/finding.js";

/** OpenWork's internal codes. An App is never told one. */
export type OpenWorkErrorCode = (typeof errorCodes)[number];

/** It is an error when OpenWork's page and its source both refuse, and a warning when only one does. */
export interface OpenWorkFinding extends Finding<RuleName> {
  /** Present when the host refuses for this, with the code that it gives. */
  readonly refusal?: OpenWorkErrorCode;
}

const longestShown = 120;

/** Another party's value, short and on one line. */
export function shown(value: unknown): string {
  const text = JSON.stringify(value) ?? "missing";
  return text.length > longestShown ? `${text.slice(0, longestShown)}…` : text;
}

export const withCommas = (amount: number): string => amount.toLocaleString("en-US");

export const utf8Length = (text: string): number => new TextEncoder().encode(text).length;
