import type { Directives } from "../../core/csp.js";

function withSources(directives: Directives, added: Directives): Directives {
  const extended = Object.entries(added).map(([name, sources]) => [
    name,
    [...(directives[name] ?? directives["default-src"] ?? []), ...sources],
  ]);
  return { ...directives, ...Object.fromEntries(extended) };
}

/** This allows nothing more. It makes the browser quote the start of the code that it blocked. */
export const withSamples = (directives: Directives): Directives =>
  withSources(directives, { "script-src": ["'report-sample'"] });

/** Adds what an App needs to run from a development server, with hot reloading. */
export function withDevelopmentServer(directives: Directives, address: string): Directives {
  const { origin } = new URL(address);
  const loads = ["script-src", "style-src", "img-src", "font-src", "media-src"];
  return withSources(directives, {
    ...Object.fromEntries(loads.map((directive) => [directive, [origin]])),
    "connect-src": [origin, origin.replace(/^http/, "ws")],
  });
}
