import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { projectWith } from "../../support/project.js";
import { generateHost, importOver, root, scratchFolder } from "../support/generated-host.js";
import { failure } from "../support/harness.js";
import { garden, mount } from "./support.js";

const flipped = (cell) => (cell.trim() === "Not supported" ? " Supported " : " Not supported ");

/** Turns each cell of the platform table, and of the table of content, into its opposite. */
const inverted = (markdown) =>
  markdown.replace(
    /^(\| (?:\[.+?\)|Audio) +\|)(.+)\|$/gm,
    (_row, name, cells) => `${name}${cells.split("|").map(flipped).join("|")}|`,
  );

describe("with the support table inverted in the markdown", () => {
  let folder;
  let generated;
  beforeAll(async () => {
    folder = scratchFolder();
    // A deep link needs a global entrypoint to lead to, so that row stays.
    const globalRow = /^\| \[Global entrypoint.*$/m;
    projectWith(folder.path, {
      "openai/spec.md": (text) => inverted(text).replace(globalRow, globalRow.exec(text)[0]),
    });
    generated = await generateHost(folder.path, "--project", folder.path);
  });
  afterAll(() => folder.remove());

  function start(platform) {
    const files = generated.memoryFiles({ "a.csv": "leeks" });
    const host = generated.createHost({ profile: `chatgpt-${platform}`, server: garden().server, files });
    onTestFinished(() => host.close());
    return host;
  }

  test("a platform gains what it lacked", async () => {
    const host = start("android");
    const { app, view } = await mount(await host.openFile("a.csv"));
    expect((await app.readServerResource({ uri: view.file.uri })).contents[0].text).toBe("leeks");
    expect((await host.openLink("https://chatgpt.com/plugins/garden/app/library")).deepLink).toBe("/");
    await app.sendMessage({
      role: "user",
      content: [{ type: "audio", data: "AAAA", mimeType: "audio/wav" }],
    });
    expect(view.thread.messages).toHaveLength(1);
  });

  test("a platform loses what it had", async () => {
    const host = start("desktop");
    expect((await failure(host.openFile("a.csv"))).code).toBe("unsupported");
    expect((await host.entrypoints()).map(({ type }) => type)).toEqual(["global"]);
    expect((await mount(await host.launch("plan"))).app.getHostCapabilities().experimental).toBeUndefined();
  });

  test("each cell is what the host does", async () => {
    const { cellsOf } = await importOver(folder.path, join(root, "test/host/chatgpt/probes/cells.ts"));
    const cells = cellsOf(JSON.parse(readFileSync(join(folder.path, "out/sdk/models/openai.json"), "utf8")));
    expect(cells).toHaveLength(56);
    for (const { name, platform, observe, expected } of cells) {
      expect(await observe(), `${name} on ${platform}`).toBe(expected);
    }
  });
});
