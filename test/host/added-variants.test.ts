import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { hasUpstream, readUpstream } from "../support/upstream.js";
import { appTool, garden, reply } from "./chatgpt/support.js";
import { generateHost, root, run, scratchFolder } from "./support/generated-host.js";

const board = `### Board Entrypoint

Board entrypoints pin an App to a board.

#### Schema

\`\`\`ts
interface BoardEntrypoint {
  type: "board";
}
\`\`\`

#### Examples

\`tools/list\` response item:

\`\`\`json
{ "name": "a", "inputSchema": { "type": "object" }, "_meta": { "openai/ui": { "entrypoints": [{ "type": "board" }] } } }
\`\`\`

`;

/** The upstream document with one more entrypoint, display mode and layout item. */
const grown = () =>
  readUpstream("openai/current.md")
    .replace(/^(?=### Thread Entrypoint)/m, board)
    .replace(/(?<=type ChatGPTUIDisplayMode = )/, '"panel" | ')
    .replace(/(?=\| \{ kind: "property")/, '| { kind: "divider" }\n');

test.skipIf(!hasUpstream)(
  "variants that the spec gains compile, and a host skips them without blame",
  async () => {
    const { path, remove } = scratchFolder();
    onTestFinished(remove);
    writeFileSync(join(path, "openai.md"), grown());
    const { createHost } = await generateHost(path, "--spec", `openai=${join(path, "openai.md")}`);
    const compilerOptions = {
      noEmit: true,
      rootDir: ".",
      paths: { "@extgen/sdk/*": ["./out/sdk/src/*/index.ts"] },
    };
    const project = {
      extends: "./out/sdk/tsconfig.json",
      compilerOptions,
      include: ["out/sdk/src", "host/index.ts"],
    };
    cpSync(join(root, "host/src"), join(path, "host"), { recursive: true });
    writeFileSync(join(path, "package.json"), '{ "type": "module" }');
    writeFileSync(join(path, "tsconfig.json"), JSON.stringify(project));
    await run("node_modules/typescript/bin/tsc", "-p", path);

    const settings = {
      schema: { type: "object", properties: { dark: { type: "boolean", title: "Dark" } } },
      values: { dark: true },
      layout: [
        {
          kind: "group",
          title: "Look",
          items: [{ kind: "divider" }, { kind: "property", property: "dark" }],
        },
      ],
    };
    const { server } = garden({
      tools: { pinned: appTool({ type: "board" }, { type: "global" }), read: { run: () => reply(settings) } },
      item: { _meta: { "openai/ui": { availableDisplayModes: ["panel", "fullscreen"] } } },
      capabilities: { extensions: { "openai/settings": { readTool: "read", updateTool: "water" } } },
    });
    const host = createHost({ profile: "chatgpt-desktop", server });
    onTestFinished(() => host.close());
    const pinned = (await host.entrypoints()).filter(({ tool }) => tool === "pinned");
    expect(pinned.map(({ type }) => type)).toEqual(["global"]);
    expect((await host.launch("plan")).context.availableDisplayModes).toEqual(["fullscreen"]);
    expect((await host.openSettings()).groups[0].items.map(({ kind }) => kind)).toEqual(["property"]);
    // The fixture's read tool is bare, and nothing else is at fault.
    expect(host.violations.filter(({ subject }) => subject !== 'tool "read"')).toEqual([]);
  },
  180_000,
);
