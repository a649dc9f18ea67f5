import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { hasUpstream, readUpstream } from "../support/upstream.js";
import { generateHost, root, scratchFolder } from "./support/generated-host.js";
import { anything, connectApp, failure } from "./support/harness.js";
import { tallyServer } from "./support/server.js";

const folder = scratchFolder();
let generated;

function edit(file, from, to) {
  const path = join(folder.path, "spec", file);
  writeFileSync(path, readFileSync(path, "utf8").replace(from, to));
}

/** The arguments for both upstream documents with a made-up extension at their end. */
function withPins() {
  const [pins] = /^## Pins$.*?(?=^## )/ms.exec(readFileSync(join(root, "test/host/support/acme.md"), "utf8"));
  return Object.entries({ openai: "openai/current.md", openwork: "openwork/build-an-mcp-app.md" }).flatMap(
    ([name, file]) => {
      const path = join(folder.path, `${name}.md`);
      writeFileSync(path, `${readUpstream(file)}\n\n${pins}`);
      return ["--spec", `${name}=${path}`];
    },
  );
}

beforeAll(async () => {
  cpSync(join(root, "spec"), join(folder.path, "spec"), { recursive: true });
  edit("openwork/supplements/limits.md", "| 1500 milliseconds |", "| 40 milliseconds |");
  edit("openwork/supplements/limits.md", "| 768 KiB |", "| 1 KiB |");
  edit(
    "openwork/supplements/surfaces.md",
    '"value": {',
    '"value": { "kiosk": { "title": "Kiosk", "writable": true, "conversation": false, "tile": false },',
  );
  generated = await generateHost(folder.path, "--project", folder.path, ...(hasUpstream ? withPins() : []));
});
afterAll(folder.remove);

function start(profile, server, options = {}) {
  const host = generated.createHost({ profile, server, clock: generated.fakeClock(), ...options });
  onTestFinished(() => host.close());
  return host;
}

test("an edited time limit changes the host", async () => {
  const { server, ran } = tallyServer();
  const host = start("openwork-chat", server);
  const view = await host.launch("show");
  const { call } = await connectApp(view);
  for (const age of [40, 41]) {
    view.click();
    host.advance(age);
    await call("add").catch(() => {});
  }
  expect(ran("add")).toBe(1);
});

test("an edited size limit changes the checks at launch", async () => {
  const host = start("openwork-chat", tallyServer({ item: { text: "a".repeat(1025) } }).server);
  expect((await failure(host.launch("show"))).message).toContain("the limit is 1,024");
});

test("a new surface is a new profile", async () => {
  const { call } = await connectApp(await start("openwork-kiosk", tallyServer().server).launch("show"));
  expect((await call("peek")).structuredContent).toEqual({ count: 0 });
});

test.skipIf(!hasUpstream)(
  "a new method is advertised, validated and handled on every profile of its vendor",
  async () => {
    for (const profile of generated.profiles.filter((name) => name !== "standard")) {
      const handlers = { pinsAdd: ({ label }, { view }) => ({ position: label.length, view: view.id }) };
      const { app } = await connectApp(
        await start(profile, tallyServer().server, { handlers }).launch("show"),
      );
      const pin = (label) => app.request({ method: "acme/pins/add", params: { label } }, anything);
      expect(app.getHostCapabilities().experimental).toHaveProperty(["acme/pins"]);
      expect(await pin("ab")).toEqual({ position: 2, view: "view-1" });
      expect((await failure(pin(""))).code).toBe(-32602);
    }
  },
);
