import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { extgen } from "@extgen/host/vite";
import { expect, it, vi } from "vitest";
import { isDown } from "../../host/src/dev/session/reachability.js";
import { listen } from "../support/listen.js";
import { project } from "./support.js";

const serverUrl = /The MCP server is at (\S+)/;

it("builds each App into one document, with nothing of development in it", async () => {
  const { folder, read, run } = project("sketch");
  expect(await run("vite build")).toMatchObject({ status: 0 });
  expect(readdirSync(join(folder, "dist"), { recursive: true, encoding: "utf8" }).sort()).toEqual([
    "pages",
    "pages/about.html",
    "pages/editor.html",
  ]);
  expect(read("dist/pages/editor.html")).not.toMatch(/localhost|@vite|react-refresh|<link|<script[^>]* src=/);
});

it("fails a build whose document would need another file", async () => {
  const { edit, run } = project("sketch");
  edit("pages/about-main.js", "dot.svg", "dot.svg?no-inline");
  const { status, output } = await run("vite build");
  expect([status, output]).toEqual([1, expect.stringMatching(/about\.html also needs assets\/dot-/)]);
});

it("waits for a broken server to be mended, restarts it for its sources alone, and ends it", async () => {
  const { dev, edit, folder } = project();
  edit("server/main.ts", "const { url }", "const const { url }");
  const running = dev();
  await running.printed(/ended with code 1\.\s+Waiting for an edit/);
  edit("server/main.ts", "const const", "const");
  const [, url] = await running.printed(serverUrl);
  await running.previewUrl();

  mkdirSync(join(folder, "server/__pycache__"));
  for (const name of ["__pycache__/a.pyc", ".main.ts.swp", "notes.db-wal"])
    writeFileSync(join(folder, "server", name), "");
  edit("app/notes.tsx", "Your notes", "My notes");
  await new Promise((resolve) => setTimeout(resolve, 500));
  expect(await isDown(url)).toBe(false);
  edit("server/server.ts", "Adds a note", "Adds one note");
  await running.printed(/Wrote app\/tools\.d\.ts/);
  expect(running.output().match(/The MCP server is at/g)).toHaveLength(2);

  edit("vite.config.ts", "notes_show", "notes_add");
  const [, next] = await running.printed(serverUrl);
  await running.previewUrl();
  if (next !== url) expect(await isDown(url)).toBe(true);

  running.child.kill("SIGTERM");
  await running.closed;
  expect(await isDown(next)).toBe(true);
});

it("shows why the starter's server can't serve", async () => {
  const { dev, edit, run } = project();
  expect(await run("npm start")).toMatchObject({
    status: 1,
    output: expect.stringContaining("npm run build"),
  });
  edit("server/server.ts", '"notes_add"', '"notes_show"');
  await dev().printed(/notes_show.* already registered[^]*server\.ts:\d+[^]*ended with code 1/);
});

it("lets an opaque origin read the source only below the secret base", async () => {
  const { dev, folder, read } = project();
  await dev().previewUrl();
  const [port] = readdirSync(join(folder, "node_modules/.vite/extgen"));
  const [, origin, base] = /"(http:\/\/localhost:\d+)(\/[^/]+\/)app\/main/.exec(
    read(`node_modules/.vite/extgen/${port}/index.html`),
  );
  const allowed = async (path, from) =>
    (await fetch(origin + path, { headers: { origin: from }, redirect: "manual" })).headers.get(
      "access-control-allow-origin",
    );
  expect(await allowed(`${base}app/main.tsx`, "null")).toBe("null");
  expect(await allowed(`${base}app/main.tsx`, "https://example.com")).toBeNull();
  for (const path of ["/", "/app/main.tsx", "/@vite/client"]) expect(await allowed(path, "null")).toBeNull();
});

it("sends nothing to another program that has the server's port", async () => {
  const asked = vi.fn((_request, response) => response.end());
  const { url } = await listen(asked);
  const { dev, edit } = project();
  edit("vite.config.ts", '"/mcp"', JSON.stringify(url));
  await dev().printed(/Another program already listens/);
  expect(asked).not.toHaveBeenCalled();
});

it.each([
  [undefined, "server.command"],
  [{ server: { command: "node" } }, "server.watch"],
  [{ server: { command: "node", watch: [], url: "localhost:3000" } }, "server.url"],
  [{ server: { command: "node", watch: [], headers: {} } }, "server.headers"],
  [{ server: { command: "node", watch: [] }, apps: ["../a.html"] }, "apps"],
  [{ server: { command: "node", watch: [] }, types: "tools.json" }, "types"],
])("refuses the options %j", (options, name) => {
  expect(() => extgen(options)).toThrow(`\`${name}\``);
});
