import { join } from "node:path";
import { serve } from "./http.js";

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
