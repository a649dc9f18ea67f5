import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { projectWith } from "../support/project.js";
import { generateHost, root, scratchFolder } from "./support/generated-host.js";
import { anything, connectApp, failure } from "./support/harness.js";
import { tallyServer } from "./support/server.js";

const folder = scratchFolder();
let generated;

const [pins] = /^## Pins$.*?(?=^## )/ms.exec(readFileSync(join(root, "test/host/support/acme.md"), "utf8"));
const kiosk = '"kiosk": { "title": "Kiosk", "writable": true, "conversation": false, "tile": false },';

/** The support table with one more column, which repeats the first. */
const withWindows = (text) =>
  text.replace(/^\| Feature \|.*\n(?:\|.*\n)+/m, (table) =>
    table.replace(/^\|[^|]*\|([^|]*\|).*/gm, (row, first) => row + first.replace("Desktop", "Windows")),
  );

beforeAll(async () => {
  projectWith(folder.path, {
    "openai/spec.md": (text) => `${withWindows(text)}\n${pins}`,
    "openwork/spec.md": (text) => `${text}\n${pins}`,
    "openwork/supplements/limits.md": (text) =>
      text.replace("| 1500 milliseconds |", "| 40 milliseconds |").replace("| 768 KiB |", "| 1 KiB |"),
    "openwork/supplements/surfaces.md": (text) => text.replace('"value": {', `$& ${kiosk}`),
  });
  generated = await generateHost(folder.path, "--project", folder.path);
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

test("a new platform is a new profile, which claims nothing that is not known of it", async () => {
  const { app } = await connectApp(await start("chatgpt-windows", tallyServer().server).launch("show"));
  expect(app.getHostContext()).not.toHaveProperty("platform");
  const draft = { role: "user", content: [], _meta: { "openai/message": { send: false } } };
  expect((await failure(app.sendMessage(draft))).message).toContain("takes no drafts");
});

test("a new method is advertised, validated and handled on every profile of its vendor", async () => {
  for (const profile of generated.profiles.filter((name) => name !== "standard")) {
    const handlers = { pinsAdd: ({ label }, { view }) => ({ position: label.length, view: view.id }) };
    const { app } = await connectApp(await start(profile, tallyServer().server, { handlers }).launch("show"));
    const pin = (label) => app.request({ method: "acme/pins/add", params: { label } }, anything);
    expect(app.getHostCapabilities().experimental).toHaveProperty(["acme/pins"]);
    expect(await pin("ab")).toEqual({ position: 2, view: "view-1" });
    expect((await failure(pin(""))).code).toBe(-32602);
  }
});
