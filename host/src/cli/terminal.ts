import { constants } from "node:os";
import { printableLines } from "../core/printable.js";

export const exitCodes = { fine: 0, findings: 1, badInput: 2 } as const;

const quietMs = 3000;
let progressShown = false;

export const wantsColour = (stream: NodeJS.WriteStream): boolean =>
  stream.isTTY === true && !process.env.NO_COLOR && stream.hasColors();

function clearProgress(): void {
  if (!progressShown) return;
  process.stderr.cursorTo(0);
  process.stderr.clearLine(1);
  progressShown = false;
}

/** A result, on standard output, as it is. */
export function say(text: string): void {
  clearProgress();
  process.stdout.write(`${text}\n`);
}

/** Anything that is no result, on standard error. It may hold a server's text. */
export function note(text: string): void {
  clearProgress();
  process.stderr.write(`${printableLines(text)}\n`);
}

export function printError(error: unknown): void {
  const text = error instanceof Error ? (process.env.EXTGEN_DEBUG && error.stack) || error.message : error;
  note(`error: ${String(text)}`);
}

let lastLogged = 0;

/** Names the step that starts now. A terminal shows it in passing; a log gets a line every few seconds. */
export function progress(step: string): void {
  if (process.stderr.isTTY) {
    clearProgress();
    process.stderr.write(`${step}…`.slice(0, (process.stderr.columns || 80) - 1));
    progressShown = true;
  } else if (performance.now() > lastLogged + quietMs) {
    lastLogged = performance.now();
    note(`${step}…`);
  }
}

/**
 * Aborts when the command is told to stop, so that it can end its server first. The exit code is
 * then the shell's usual one. The same signal again ends the command at once.
 */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.once(name, () => {
      clearProgress();
      process.exitCode = 128 + constants.signals[name];
      controller.abort();
    });
  }
  return controller.signal;
}

const lingerMs = 500;

/** A process that has detached itself from a server can hold its pipes open, and with them this command. */
export function exitSoon(): void {
  process.stdout.write("", () => setTimeout(() => process.exit(), lingerMs).unref());
}
