import { existsSync } from "node:fs";
import { join } from "node:path";
import { appFile, serve } from "./http.js";

if (!existsSync(appFile)) throw new Error(`${appFile} is missing. Run "npm run build" first.`);

const {
  USER_TOKENS = "",
  DATA_DIR = join(import.meta.dirname, "../data"),
  PORT = "3000",
  LISTEN_ADDRESS,
} = process.env;

const { url } = await serve({
  userTokens: USER_TOKENS,
  dataFolder: DATA_DIR,
  port: Number(PORT),
  address: LISTEN_ADDRESS,
});
console.log(`The MCP server is at ${url}`);
