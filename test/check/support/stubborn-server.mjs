// Outlives its input and SIGTERM, and adds its process id to a file. It answers only if told to.
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [pidFile, mode] = process.argv.slice(2);
appendFileSync(pidFile, `${process.pid}\n`);
process.on("SIGTERM", () => {});
setTimeout(() => process.exit(), 120_000);

const result = {
  protocolVersion: "2025-11-25",
  capabilities: {},
  serverInfo: { name: "stubborn", version: "1" },
};
createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method } = JSON.parse(line);
  if (id === undefined || mode !== "answers") return;
  const answer =
    method === "initialize" ? { result } : { error: { code: -32601, message: "No such method" } };
  console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
});
