import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { bundleApp } from "../bundle-app.js";
import { createServer } from "./server.js";

const tally = { glasses: 3, goal: 8 };
const html = () => bundleApp(new URL("page.tsx", import.meta.url), "Water");

serveStdio(() => createServer(tally, html));
