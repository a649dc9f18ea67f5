import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** Upstream documents are not ours to commit, so tests that need them skip when the folder is absent. */
const folder =
  process.env.EXTGEN_UPSTREAM ?? fileURLToPath(new URL("../../../shared/specs", import.meta.url));

export const hasUpstream = existsSync(folder);
export const upstreamPath = (name: string) => `${folder}/${name}`;
export const readUpstream = (name: string) => readFileSync(upstreamPath(name), "utf8");
