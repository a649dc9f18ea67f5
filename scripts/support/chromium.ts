import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The browser on PATH, if there is one. */
export const executablePath = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
  .find((path) => existsSync(path));
