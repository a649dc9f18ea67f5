const quietMs = 3_000;
let progressShown = false;

function clearProgress(): void {
  if (!progressShown) return;
  process.stderr.cursorTo(0);
  process.stderr.clearLine(1);
  progressShown = false;
}

/** A result, on standard output. */
export function say(text: string): void {
  clearProgress();
  process.stdout.write(`${text}\n`);
}

/** Anything that is no result, on standard error. */
export function note(text: string): void {
  clearProgress();
  process.stderr.write(`${text}\n`);
}

/** Names the step that starts now. A terminal shows it in passing; a log gets it once the run is slow. */
export function progress(step: string): void {
  if (process.stderr.isTTY) {
    clearProgress();
    process.stderr.write(`${step}…`.slice(0, (process.stderr.columns || 80) - 1));
    progressShown = true;
  } else if (performance.now() > quietMs) note(`${step}…`);
}
