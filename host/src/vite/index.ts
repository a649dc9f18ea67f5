import type { Plugin } from "vite";
import { developPlugin } from "./develop.js";
import { assertOptions, type ExtgenOptions } from "./options.js";
import { singleDocumentPlugin } from "./single-document.js";

export type { DevServer, ExtgenOptions } from "./options.js";

/** `vite` runs the server and the preview, with hot reloading. `vite build` makes each App one HTML document. */
export function extgen(options: ExtgenOptions): Plugin[] {
  assertOptions(options);
  const { apps = ["index.html"] } = options;
  return [developPlugin({ ...options, apps }), singleDocumentPlugin(apps)];
}
