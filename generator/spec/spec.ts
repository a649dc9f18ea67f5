import type { Model } from "../model/model.js";

/** `spec/NAME/spec.json`: what goes with a bundled spec. A user's own spec has none. */
export interface SpecConfig {
  formatVersion: 1;
  /** Where people read the document. */
  link?: string;
  /** Folders of `templates/`, such as `sdk/acme-app`. Each is copied to the same name in the package's `src/`. */
  behaviour?: string[];
  /** For an entry point (`sdk/NAME`, `sdk/app`, `sdk/server`), the behaviour folders whose `index.ts` it re-exports. */
  exports?: Record<string, string[]>;
  /** Behaviour folders whose `index.ts` is an entry point of its own, such as `sdk/patterns`. */
  subpaths?: string[];
  /** The behaviour folder whose `extend-client.ts` exports `extendClient`, which adds to the generated app client. */
  extendApp?: string;
  /** Marks the spec of MCP Apps itself, whose methods are members of the whole app client. */
  standard?: boolean;
  dependencies?: { sdk?: Record<string, string> };
}

/** What every emitter is given. */
export interface Spec {
  model: Model;
  config: SpecConfig;
}
