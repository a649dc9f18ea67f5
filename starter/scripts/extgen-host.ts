// Runs a command of `extgen-host` against the real server, with a user and data that are then thrown away.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { serve } from "../server/http.js";

const command = fileURLToPath(
  new URL("bin/extgen-host.js", import.meta.resolve("@extgen/host/package.json")),
);
const token = randomUUID();
const dataFolder = mkdtempSync(join(tmpdir(), "notes-"));
const server = await serve({ userTokens: `check:${token}`, dataFolder });

const args = [command, ...process.argv.slice(2), server.url, "--header", `Authorization: Bearer ${token}`];
const [code] = await once(spawn(process.execPath, args, { stdio: "inherit" }), "exit");
process.exitCode = code ?? 1;
server.close();
rmSync(dataFolder, { recursive: true });
