import type { McpServer } from "@modelcontextprotocol/server";

/** A tool's declaration, in the parts that its checks read. */
export interface Declaration {
  /** As JSON. */
  metadata: string;
  /** Of its handler. */
  source: string;
  inputSchema: object;
  outputSchema: object | undefined;
}

interface Passed extends Declaration {
  /** Shared by the tools of the server that declared it. */
  server: { perRequest: boolean };
}

const maxKept = 4096;

/** By name. For the process, since HTTP makes a server for each request. */
const passed = new Map<string, Passed>();

/**
 * Spares a server the checks that an earlier one has passed, which convert each schema to JSON Schema.
 * A factory may make its schemas anew, so once its server has answered a stateless HTTP request, the
 * same tool with the same metadata and handler counts as the same declaration.
 */
export class CheckedTools {
  readonly #server: McpServer;
  #use: Passed["server"] | undefined;

  constructor(server: McpServer) {
    this.#server = server;
  }

  checkOnce(name: string, declaration: Declaration, check: () => void): void {
    const earlier = passed.get(name);
    const sameSchemas =
      earlier?.inputSchema === declaration.inputSchema && earlier.outputSchema === declaration.outputSchema;
    const sameTool = earlier?.metadata === declaration.metadata && earlier.source === declaration.source;
    if (sameTool && (sameSchemas || earlier.server.perRequest)) return;
    check();
    if (passed.size >= maxKept) passed.clear();
    passed.set(name, { ...declaration, server: (this.#use ??= this.#watch()) });
  }

  #watch(): Passed["server"] {
    const use = { perRequest: false };
    for (const method of ["tools/list", "tools/call"]) {
      this.#server.server.use(method, (request, ctx, next) => {
        if (ctx.http && ctx.sessionId === undefined) use.perRequest = true;
        return next(request, ctx);
      });
    }
    return use;
  }
}
