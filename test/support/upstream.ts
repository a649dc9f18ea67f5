import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** Upstream documents are not ours to commit, so tests that need them skip when the folder is absent. */
const folder =
  process.env.EXTGEN_UPSTREAM ?? fileURLToPath(new URL("../../../shared/specs", import.meta.url));

export const hasUpstream = existsSync(folder);
export const upstreamPath = (name: string) => `${folder}/${name}`;
/** By the name of each bundled spec. */
export const upstreamDocuments = {
  openai: "openai/current.md",
  openwork: "openwork/build-an-mcp-app.md",
  "mcp-apps": "mcp-apps/draft.mdx",
};
export const readUpstream = (name: string) => readFileSync(upstreamPath(name), "utf8");
