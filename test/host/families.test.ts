import {
  createHost,
  Host,
  profiles,
  registerFamily,
  StandardHost,
  standardFrame,
  standardProfile,
  View,
} from "@extgen/host";
import { checkServer, judgeAsStandard, serverRow } from "@extgen/host/check";
import { standardPanels } from "@extgen/host/dev";
import { describe, expect, onTestFinished, test } from "vitest";
import { framePath } from "../../host/src/dev/protocol/frame.js";
import { connectPage, get, started } from "../dev/support/preview.js";
import { connectApp, startHost } from "./support/harness.js";
import { tallyServer } from "./support/server.js";

const profile = {
  ...standardProfile,
  name: "acme-desk",
  title: "Acme Desk",
  hostInfo: { name: "Acme Desk", version: "2.0.0" },
  eras: ["legacy"],
  frame: { ...standardFrame, directives: (csp) => ({ ...standardFrame.directives(csp), "img-src": [] }) },
};

class AcmeHost extends StandardHost {
  constructor(options) {
    super(options, profile);
    this.desk = options.desk ?? "oak";
  }

  async mount(tool) {
    const view = await super.mount(tool);
    await view.updateContext({ "acme/desk": this.desk });
    return view;
  }
}

const acme = {
  name: "acme",
  title: "Acme",
  profiles: {
    "acme-desk": { ...profile, ownOptions: { desk: true }, create: (options) => new AcmeHost(options) },
  },
  check: async () => ({
    judge(verdicts, hosts, survey) {
      judgeAsStandard(verdicts, hosts, survey);
      const message = `It has ${survey.tools.length} tools, and a desk holds 3.`;
      verdicts.record(serverRow, hosts, [
        { rule: "acme-tool-count", severity: "warning", subject: "server", message, fix: "Drop one." },
      ]);
    },
  }),
  preview: async () => ({
    panels: (host, page) => ({
      ...standardPanels(host, page),
      sidebar: () => [{ title: `The ${host.desk} desk`, rows: [] }],
    }),
  }),
};

/** A host that is not built on the standard one, in a family with no rules and no panels. */
class BareHost extends Host {
  async launch(name) {
    const tool = await this.toolForModel(name);
    const [resource, result] = [await this.server.readApp(tool), await this.server.callTool({ name })];
    return new View(this.core, {
      tool,
      resource,
      result,
      arguments: {},
      capabilities: { serverTools: {} },
      context: {},
    });
  }
}
const bareProfile = { ...standardProfile, name: "bare", title: "Bare" };
const bare = {
  name: "bare",
  title: "Bare",
  profiles: { bare: { ...bareProfile, create: (options) => new BareHost(bareProfile, options) } },
};

const register = (family) => onTestFinished(registerFamily(family));
const { server } = tallyServer({ item: { text: '<img src="data:image/png;base64,AAAA">' } });

/** What the page is told once the App is launched, and the document that its frame gets. */
async function previewOn(name) {
  const preview = await started({ server, profile: name, launch: { tool: "show" } });
  const page = await connectPage(preview);
  const isView = ({ kind }) => kind === "view";
  const { state } = await page.next((message) => message.state?.timeline?.some(isView));
  const { port, key } = state.timeline.find(isView).frame;
  const address = `http://127.0.0.1:${port}${framePath}${key}`;
  return { host: preview.host, told: page.received.join(), document: await get(address) };
}

describe("a made-up vendor, through the public API alone,", () => {
  test("is in createHost, with its option, behaviour and protocol", async () => {
    register(acme);
    const host = startHost("acme-desk", server, { desk: "pine" });
    const { app } = await connectApp(await host.launch("show"));
    expect([
      profiles.at(-1),
      app.getHostVersion().name,
      app.getHostContext()["acme/desk"],
      (await host.connect()).era,
    ]).toEqual(["acme-desk", "Acme Desk", "pine", "legacy"]);
  });

  test("is in check, with its rule and its frame", async () => {
    register(acme);
    const { hosts, findings } = await checkServer({ server });
    const own = findings
      .filter((finding) => finding.hosts.join() === "acme-desk")
      .map(({ message }) => message);
    expect(hosts).toContain("acme-desk");
    expect(own).toEqual(
      expect.arrayContaining([
        "It has 4 tools, and a desk holds 3.",
        expect.stringContaining("data:image/png"),
      ]),
    );
  });

  test("is in the preview, with its panel and its frame", async () => {
    register(acme);
    const { host, told, document } = await previewOn("acme-desk");
    expect([host.views[0].context["acme/desk"], told]).toEqual([
      "oak",
      expect.stringContaining("The oak desk"),
    ]);
    expect(document.headers["content-security-policy"]).toContain("img-src 'none'");
  });

  test("needs no rules or panels of its own", async () => {
    register(bare);
    expect((await checkServer({ server, hosts: ["bare"] })).counts.error).toBe(0);
    expect((await previewOn("bare")).document.body).toContain("<img");
  });

  test("is gone once it is removed", () => {
    registerFamily(acme)();
    expect(() => createHost({ profile: "acme-desk", server })).toThrow("Unknown profile");
  });
});

test.each([
  [{ ...acme, name: "standard" }, "registered already"],
  [{ ...acme, profiles: {} }, "no profiles"],
  [{ ...acme, name: "other" }, "must start the name"],
  [{ ...acme, profiles: { "acme-chair": acme.profiles["acme-desk"] } }, "under"],
])("a family that is wrong is refused (%#)", (family, why) => {
  expect(() => registerFamily(family)).toThrow(why);
});
