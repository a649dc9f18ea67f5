import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createHost } from "@extgen/host";
import { checkServer, formatReport } from "@extgen/host/check";
import { beforeAll, describe, expect, test } from "vitest";
import { packagePath } from "../../generator/package-root.js";
import { scratch } from "../support/scratch.js";
import { app, cellsOf, rulesOf, serverOf } from "./support/servers.js";
import { otherWrongServers, wrongForms, wrongServer } from "./support/wrong-server.js";

function pluginWith(onboardingSkill, at = "plugin.json") {
  const root = join(scratch(), "plugin");
  mkdirSync(join(root, ".plugin"), { recursive: true });
  writeFileSync(join(root, "SKILL.md"), "Welcome.");
  writeFileSync(join(root, at), JSON.stringify({ extensions: { "com.openai": { onboardingSkill } } }));
  return { root, manifest: join(root, at) };
}

const claimed = ["openai", "openwork"]
  .flatMap((name) => JSON.parse(readFileSync(packagePath(`generated/sdk/models/${name}.json`), "utf8")).rules)
  .filter(({ enforcedBy }) => enforcedBy.includes("checker"))
  .map(({ name }) => name);

describe("a server that is wrong on purpose", () => {
  let report;
  beforeAll(async () => {
    report = await checkServer({ server: wrongServer(), call: { search: { query: "" } } });
  });

  // Rule, severity, place, and the measured value.
  const expected = [
    ["entrypoint-needs-app", "error", "homeless", "no app"],
    ["entrypoint-arguments", "error", "demanding", '"id"'],
    ["file-extension-form", "error", "dotless", '"csv"'],
    ["unknown-variant", "warning", "inventive", '"settings"'],
    ["display-modes-known", "warning", "ui://pip", '"pip"'],
    ["settings-output-schema", "error", "read", "outputSchema"],
    ["settings-update-tool", "error", "update", '"id"'],
    ["settings-values-complete", "error", "settings", "size"],
    ["settings-layout", "error", "settings", '"colour"'],
    ["mention-tool-read-only", "error", "search", "read-only"],
    ["mention-tool-visibility", "error", "search", "visible"],
    ["valid-payload", "warning", "search", "no resource link"],
    ["capability-in-both-eras", "warning", "openai/mentions", '{"searchTool":"old"} on 2025-11-25'],
    ["ui-resource-uri", "warning", "flat", "missing"],
    ["tool-visible-to-app", "error", "hidden", '["model"]'],
    ["app-title", "note", "untitled", "no title"],
    ["one-content-item", "error", "ui://twice", "2 items"],
    ["resource-mime-type", "error", "ui://plain", '"text/html"'],
    ["resource-mime-type", "warning", "ui://plain", '"text/html"'],
    ["resource-size", "error", "ui://huge", "786,433"],
    ["csp-origins", "error", "ui://insecure", "http://api.example"],
    ["csp-count", "error", "ui://many", "17"],
    ["no-permissions-or-domain", "error", "ui://camera", "camera"],
    ["csp-on-content-item", "warning", "ui://listed", "https://api.example"],
    ["document-start", "warning", "ui://commented", "<!-- hello -->"],
    ["tile-needs-success", "warning", "failing", "No database."],
    ["result-size", "warning", "verbose", "1,048,576"],
    ["reserved-meta-keys", "warning", "presumptuous", "openwork/mcpApp"],
    ["read-only-annotation", "note", "search", "click"],
    ["same-resource-calls", "note", "stranded", "ui://stranded"],
    ["capability-required", "note", "stranded", "read-only view"],
    ["catalogue-size", "warning", "server", "34 pages"],
    ["http-transport", "note", "server", "in-process"],
  ];

  test.each(expected)("trips %s once as %s", (rule, severity, place, value) => {
    expect(
      report.findings.filter((finding) => finding.rule === rule && finding.severity === severity),
    ).toEqual([
      {
        rule,
        severity,
        hosts: expect.arrayContaining([expect.any(String)]),
        subject: expect.stringContaining(place),
        message: expect.stringContaining(value),
        fix: expect.stringMatching(/\w/),
      },
    ]);
  });

  test("with its siblings, trips just the rules that the supplements claim for the checker", async () => {
    const { manifest } = pluginWith("./missing.md");
    const others = await Promise.all(otherWrongServers().map((server) => checkServer({ server, manifest })));
    expect(others.map((other) => rulesOf(other, "error"))).toEqual([
      ["onboarding-skill", "settings-tools-exist", "mention-tool-exists"],
      ["onboarding-skill", "capability-place"],
    ]);
    expect(rulesOf(others[1], "warning")).toEqual(["settings-read-tool", "mention-marker-deprecated"]);
    const forms = [];
    for (const [rule, given] of Object.entries(wrongForms)) {
      forms.push(await checkServer({ server: serverOf(given) }));
      expect(rulesOf(forms.at(-1), "error")).toEqual(expect.arrayContaining([rule, "form-capabilities"]));
    }
    const tripped = new Set([report, ...others, ...forms].flatMap((each) => rulesOf(each)));
    expect(tripped).toEqual(new Set([...claimed, "directory-hints"]));
  });

  test("gets each verdict only from the hosts that it concerns", () => {
    const hostsOf = (wanted) => report.findings.find(({ rule }) => rule === wanted).hosts;
    expect(hostsOf("file-extension-form")).toEqual(["chatgpt-desktop"]);
    expect(hostsOf("mention-tool-visibility")).toEqual(["chatgpt-desktop", "chatgpt-web"]);
    expect(hostsOf("read-only-annotation")).toEqual(["openwork-chat", "openwork-dashboard"]);
    expect(hostsOf("tile-needs-success")).toEqual(["openwork-dashboard", "openwork-cached"]);
    expect(cellsOf(report, "dotless")).toBe("ok error ok ok ok ok ok ok ok ok");
    expect(cellsOf(report, "huge")).toBe("ok ok ok ok ok error error error error error");
  });

  test("has an error for just the Apps that the simulated host refuses", async () => {
    const host = createHost({
      profile: "openwork-chat",
      server: serverOf({ ...wrongServer().given, pageSize: Infinity }),
    });
    const apps = report.grid.filter(({ kind, cells }) => kind === "app" && cells["openwork-chat"]);
    const refused = [];
    for (const { name } of apps) await host.launch(name).catch(() => refused.push(name));
    await host.close();
    const errors = apps.filter(({ cells }) => cells["openwork-chat"] === "error").map(({ name }) => name);
    // Only OpenWork's source refuses a comment before <html>, which makes it a warning.
    expect(refused).toEqual([...errors, "commented"]);
  });

  test("reads well in 80 columns", async () => {
    const [server, grid, legend, first] = formatReport(report, "text", { width: 80 }).split("\n\n");
    await expect(`${[server, grid, legend, first].join("\n\n")}\n`).toMatchFileSnapshot("wrong-server.txt");
  });
});

test("a CSP on the list entry alone is reported, and the host allows no connection", async () => {
  const _meta = { ui: { csp: { connectDomains: ["https://api.example"] } } };
  const given = { tools: [app("map")], listed: [{ uri: "ui://map", name: "map", _meta }] };
  expect(rulesOf(await checkServer({ server: serverOf(given) }), "warning")).toEqual(["csp-on-content-item"]);
  const host = createHost({ profile: "openwork-chat", server: serverOf(given) });
  const { resource } = await host.launch("map");
  await host.close();
  expect(resource.contentSecurityPolicy).toContain("connect-src 'none'");

  const onBoth = serverOf({ ...given, items: { "ui://map": { _meta } } });
  expect(rulesOf(await checkServer({ server: onBoth }), "warning")).toEqual([]);
});

test("a CSP on the list entry alone is reported for ChatGPT too, and once for all but the standard host", async () => {
  const _meta = { ui: { csp: { connectDomains: ["https://api.example"] } } };
  const server = serverOf({ tools: [app("map")], listed: [{ uri: "ui://map", name: "map", _meta }] });
  const alone = await checkServer({ server, hosts: ["chatgpt-web"] });
  expect(rulesOf(alone, "warning")).toEqual(["csp-on-content-item"]);
  const { findings, hosts } = await checkServer({ server });
  expect(findings.filter(({ severity }) => severity === "warning")).toMatchObject([
    { hosts: hosts.slice(1) },
  ]);
});

describe("a plugin manifest", () => {
  const check = (options) => checkServer({ server: serverOf({}), hosts: ["chatgpt-web"], ...options });

  test.each(["plugin.json", ".plugin/plugin.json"])("at %s finds its skill", async (at) => {
    const report = await check({ manifest: pluginWith("./SKILL.md", at).manifest });
    expect([cellsOf(report, "Plugin onboarding"), report.findings]).toEqual(["ok", []]);
  });

  test("starts its paths at the root that is given", async () => {
    const { root, manifest } = pluginWith("./SKILL.md");
    expect(rulesOf(await check({ manifest, pluginRoot: join(root, ".plugin") }))).toEqual([
      "onboarding-skill",
    ]);
  });

  test("can't link to a skill outside the plugin", async () => {
    const { root, manifest } = pluginWith("./link.md");
    writeFileSync(join(root, "../outside.md"), "");
    symlinkSync(join(root, "../outside.md"), join(root, "link.md"));
    expect((await check({ manifest })).findings[0].message).toContain("outside the plugin");
  });

  test.each([
    ["{", "JSON"],
    ["[]", "JSON object"],
    [" ".repeat(2 ** 20 + 1), "1 MiB"],
  ])("that can't be read is bad input (%#)", async (text, cause) => {
    const { manifest } = pluginWith("");
    writeFileSync(manifest, text);
    await expect(check({ manifest })).rejects.toMatchObject({
      code: "invalid-options",
      message: expect.stringContaining(cause),
    });
  });
});

test("an App that can't be read is not also blamed for its MIME type", async () => {
  const items = { "ui://unbuilt": () => Promise.reject(new Error("No such file.")) };
  const report = await checkServer({ server: serverOf({ tools: [app("unbuilt")], items }) });
  expect(rulesOf(report, "error")).toContain("valid-payload");
  expect(rulesOf(report)).not.toContain("resource-mime-type");
});
