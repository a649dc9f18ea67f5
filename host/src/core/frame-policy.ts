import type { Csp, Directives } from "./csp.js";

/** How a host frames an App. `check` judges an App's loads by it, and the preview builds its frames from it. */
export interface FramePolicy {
  /** The flags of the frame's `sandbox`. With `allow-same-origin` it has an origin of its own, with storage. */
  readonly sandbox: readonly string[];
  /** Whether `_meta.ui` of the entry in `resources/list` counts when the content item has none. */
  readonly readsListing: boolean;
  /** How long the host waits for an App to initialize. Absent when no limit is known. */
  readonly handshakeMs?: number;
  /** The frame's CSP for the declared origins. `csp` is undefined when the resource declares none. */
  directives(csp: Csp | undefined): Directives;
}

/** The frame that MCP Apps prescribes. */
export const standardFrame: FramePolicy = {
  sandbox: ["allow-scripts", "allow-same-origin"],
  readsListing: true,
  directives(csp) {
    const resources = csp?.resourceDomains ?? [];
    return {
      "default-src": [],
      "script-src": ["'self'", "'unsafe-inline'", ...resources],
      "style-src": ["'self'", "'unsafe-inline'", ...resources],
      "img-src": ["'self'", "data:", ...resources],
      "media-src": ["'self'", "data:", ...resources],
      "font-src": csp ? ["'self'", ...resources] : [],
      "connect-src": csp ? ["'self'", ...csp.connectDomains] : [],
      "frame-src": csp?.frameDomains ?? [],
      "object-src": [],
      "base-uri": csp?.baseUriDomains.length ? csp.baseUriDomains : ["'self'"],
    };
  },
};

/** Inline code runs, `eval` doesn't, and only declared origins are reached. `media` is what else media may use. */
export function declaredOnly(csp: Csp | undefined, media: readonly string[]): Directives {
  const resources = csp?.resourceDomains ?? [];
  return {
    "default-src": [],
    "script-src": ["'unsafe-inline'", ...resources],
    "style-src": ["'unsafe-inline'", ...resources],
    "img-src": ["data:", "blob:", ...resources],
    "media-src": [...media, ...resources],
    "font-src": ["data:", ...resources],
    "connect-src": csp?.connectDomains ?? [],
    "frame-src": csp?.frameDomains ?? [],
    "base-uri": csp?.baseUriDomains ?? [],
    "form-action": [],
  };
}

/** Adds what the reference host of MCP Apps allows beyond the spec: `eval`, `blob:` and `data:` scripts, and workers. */
export function asReferenceHost(directives: Directives): Directives {
  const scripts = directives["script-src"] ?? [];
  return {
    ...directives,
    "script-src": [...scripts, "'unsafe-eval'", "blob:", "data:"],
    "worker-src": [...scripts.filter((source) => source !== "'unsafe-inline'"), "blob:"],
  };
}
