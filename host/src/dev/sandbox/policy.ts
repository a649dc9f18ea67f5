/** Sources to add to a Content-Security-Policy, by directive. */
export type Sources = Readonly<Record<string, readonly string[]>>;

/** This allows nothing more. It makes the browser quote the start of the code that it blocked. */
export const reporting: Sources = { "script-src": ["'report-sample'"] };

/** What the reference host of MCP Apps allows beyond the spec. */
export const referenceSources: Sources = {
  "script-src": ["'unsafe-eval'", "blob:", "data:"],
  "worker-src": ["blob:", "data:"],
};

/** What an App needs to run from a development server, with hot reloading. */
export function developmentSources(address: string): Sources {
  const { origin } = new URL(address);
  const loads = ["script-src", "style-src", "img-src", "font-src", "media-src"];
  return {
    ...Object.fromEntries(loads.map((directive) => [directive, [origin]])),
    "connect-src": [origin, origin.replace(/^http/, "ws")],
  };
}

export function withSources(policy: string, added: Sources): string {
  const directives = new Map(
    policy.split(";").map((directive) => {
      const [name = "", ...sources] = directive.trim().split(/\s+/);
      return [name, sources];
    }),
  );
  for (const [name, sources] of Object.entries(added)) {
    const given = directives.get(name) ?? directives.get("default-src") ?? [];
    directives.set(name, [...new Set([...given, ...sources])].filter((source) => source !== "'none'"));
  }
  return [...directives].map(([name, sources]) => [name, ...sources].join(" ")).join("; ");
}
