#!/usr/bin/env node
import { existsSync } from "node:fs";

const launcher = new URL("../dist/launch.js", import.meta.url);

if (existsSync(launcher)) {
  const { launch } = await import(launcher.href);
  launch();
} else {
  console.error("extgen is not built yet. Run `npm run build`.");
  process.exitCode = 2;
}
