export interface FormatOptions {
  /** For the text format. Defaults to false. */
  colour?: boolean | undefined;
  /** For the text format, in columns. Defaults to 100, which is also the most that is used. */
  width?: number | undefined;
  /** Whether a warning makes the last line say "Failed". Defaults to false. */
  strict?: boolean | undefined;
}
