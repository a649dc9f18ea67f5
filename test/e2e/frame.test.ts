import { extendServer } from "@extgen/sdk/server";
import { McpServer } from "@modelcontextprotocol/server";
import { expect } from "vitest";
import { folderWith, serve } from "../dev/support/preview.js";
import { appTool, garden } from "../host/chatgpt/support.js";
import { eventually, openPreview, test } from "./support/browser.js";
import { callFrom, inApp, plainApp } from "./support/plain-app.js";

async function launch(item = {}, options = {}, contextOptions = {}) {
  const { server } = garden({ item: { text: plainApp(), ...item } });
  const ui = await openPreview({ server, ...options }, contextOptions);
  await ui.choose("Call as the model", "plan");
  return ui;
}

async function countingSite() {
  const site = { requests: 0 };
  site.origin = await serve((_, response) => {
    site.requests++;
    response.writeHead(200, { "access-control-allow-origin": "*" }).end("hello");
  });
  return site;
}

test.for([
  ["standard", 0],
  ["chatgpt-desktop", 0],
  ["openwork-chat", "SecurityError"],
])(
  "on %s an App has its host's storage, and can reach neither the page nor the token",
  async ([profile, storage]) => {
    const { app, preview } = await launch({}, { profile });
    const seen = await inApp(app, () => {
      const attempts = [() => parent.document.title, () => parent.location.href, () => localStorage.length];
      const outcomes = attempts.map((attempt) => {
        try {
          return attempt();
        } catch ({ name }) {
          return name;
        }
      });
      const known = [
        location.href,
        document.referrer,
        document.baseURI,
        [...location.ancestorOrigins],
        inbox,
      ];
      return { outcomes, known: JSON.stringify(known) + document.documentElement.outerHTML };
    });
    expect(seen.outcomes).toEqual(["SecurityError", "SecurityError", storage]);
    expect(seen.known).not.toContain(new URL(preview.url).pathname.slice(1, -1));
  },
);

const twoApps = () => {
  const server = () => {
    const made = new McpServer({ name: "two", version: "1" });
    const ext = extendServer(made);
    for (const name of ["kettle", "mash"]) {
      const { uri } = ext.registerUi({ uri: `ui://two/${name}`, html: plainApp() });
      made.registerTool(name, { _meta: { ui: { resourceUri: uri } } }, () => ({ content: [] }));
    }
    return made;
  };
  return { server };
};

test("an App keeps its storage when it starts again, and another App reaches neither that nor its frame", async () => {
  const { page, appIn, choose } = await openPreview(twoApps());
  const stored = (name) => inApp(appIn(name), () => localStorage.getItem("note"));
  await choose("Call as the model", "kettle");
  await inApp(appIn("kettle"), () => localStorage.setItem("note", "mine"));
  await choose("Call as the model", "mash");
  expect(await stored("mash")).toBe(null);
  await expect(inApp(appIn("mash"), () => parent[0].document.title)).rejects.toThrow("SecurityError");
  await page.reload();
  expect(await stored("kettle")).toBe("mine");
});

test("the CSP lets a declared origin through, and the log says how to allow a blocked one", async () => {
  const [declared, other] = [await countingSite(), await countingSite()];
  const { app, logged } = await launch({ _meta: { ui: { csp: { connectDomains: [declared.origin] } } } });
  const load = (url) =>
    inApp(
      app,
      (_, to) =>
        fetch(to).then(
          (reply) => reply.text(),
          () => "blocked",
        ),
      url,
    );
  expect([await load(declared.origin), await load(other.origin), other.requests]).toEqual([
    "hello",
    "blocked",
    0,
  ]);
  await logged(`Add ${other.origin} to _meta.ui.csp.connectDomains`).waitFor();
});

test("an App can't take its frame to another site", async () => {
  const site = await countingSite();
  const { page, app } = await launch();
  await inApp(app, (_, url) => void setTimeout(() => location.assign(url)), site.origin);
  await page.getByText("tried to leave its own document").waitFor();
  expect(site.requests).toBe(0);
});

test.for([
  ["throws", "<script>missing()</script>", "missing is not defined"],
  [
    "was not bundled",
    '<script src="/assets/app.js"></script>',
    "Blocked /assets/app.js. An App is one document",
  ],
  [
    "starts a worker",
    "<script>new Worker(URL.createObjectURL(new Blob([])))</script>",
    "a worker from a blob:",
  ],
  ["needs storage", "<script>localStorage.length</script>", "gives its Apps no storage", "openwork-chat"],
  ["never connects", "<p>", "has not sent ui/initialize"],
  [
    "sends a handshake that is not valid",
    '<script>parent.postMessage({ jsonrpc: "2.0", id: 1, method: "ui/initialize", params: {} }, "*")</script>',
    /ui\/initialize is not valid: .*appInfo/,
  ],
])("a blank App that %s explains itself", async ([, text, explanation, profile]) => {
  const { page } = await launch({ text }, { profile });
  await page.getByRole("article", { name: "plan" }).getByText(explanation).waitFor();
});

test("an overdue handshake counts as a problem, until it ends after all", async () => {
  const text = plainApp().replace('post({ method: "ui/notifications/initialized" })', "{}");
  const { app, button } = await launch({ text });
  await button("Problems 1").waitFor();
  await app.locator("html").evaluate(() => post({ method: "ui/notifications/initialized" }));
  await button("Problems 0").waitFor();
});

test("a call of a tool that the App can't have comes with a fix", async () => {
  const { page, app } = await launch();
  await callFrom(app, "tools/call", { name: "paln" });
  await page.getByRole("article", { name: "plan" }).getByText("Check the name.").waitFor();
});

test("dismissErrors removes an uncaught error from beneath the App, and nothing else", async () => {
  const { page, app, preview } = await launch({ text: plainApp("<script>sow()</script>") });
  const card = page.getByRole("article", { name: "plan" });
  await callFrom(app, "tools/call", { name: "paln" });
  await card.getByText("2 problems").waitFor();
  preview.dismissErrors();
  await card.getByText("1 problem").waitFor();
  await card.getByText("Check the name.").waitFor();
});

test("a blocked script is named beneath the App, and not the error that follows from it", async () => {
  const { origin } = await countingSite();
  const { page, logged } = await launch({
    text: `<script src="${origin}/lib.js"></script><script>lib()</script>`,
  });
  await logged("lib is not defined").waitFor();
  await page.getByRole("article", { name: "plan" }).getByText(`Add ${origin} to`).waitFor();
});

test("a violation is marked, and the log can be narrowed to it", async () => {
  const { page, app, logged } = await launch();
  await callFrom(app, "ui/request-display-mode", { mode: "pip" });
  await page.getByRole("button", { name: "Problems 1" }).click();
  expect(await logged("").allTextContents()).toEqual([
    expect.stringContaining("Violationdisplay-modes-known"),
  ]);
});

test("an App starts again when it or the page reloads, but not when it changes its display mode", async () => {
  const { page, app, button } = await launch();
  const mark = () => inApp(app, () => (window.marked = true));
  const isMarked = () => inApp(app, () => window.marked === true).catch(() => undefined);
  await mark();
  await button("Show fullscreen").click();
  await button("Show inline").click();
  await button("Show fullscreen").waitFor();
  expect(await isMarked()).toBe(true);
  await inApp(app, () => void setTimeout(() => location.reload()));
  await eventually(isMarked).toBe(false);
  await page.reload();
  expect((await callFrom(app, "tools/call", { name: "water" })).result.structuredContent).toEqual({
    ran: "water",
  });
});

test("the page and the App follow the system's theme, and then the switch", async () => {
  const { page, app, button } = await launch({}, {}, { colorScheme: "dark" });
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  expect(await inApp(app, () => inbox[0].result.hostContext.theme)).toBe("dark");
  expect(await background()).toBe("rgb(24, 24, 27)");
  await button("Switch to the light theme").click();
  await eventually(() => inApp(app, () => inbox.at(-1).params.theme)).toBe("light");
  expect(await background()).toBe("rgb(255, 255, 255)");
  await page.reload();
  expect(await inApp(app, () => inbox[0].result.hostContext.theme)).toBe("light");
});

test("a second tab takes over, and a stopped preview says so", async () => {
  const { page, preview } = await launch();
  const second = await page.context().newPage();
  await second.goto(preview.invite());
  await page.getByText("open in another tab").waitFor();
  await inApp(second.locator("iframe").contentFrame(), () => {});
  await preview.close();
  await second.getByText("The preview has stopped").waitFor();
});

test("text from a server, an App or a file name stays text", async () => {
  const markup = "<img src=x class=injected><b>bold";
  const text = { type: "text", text: markup };
  const site = await countingSite();
  const tools = {
    library: { ...appTool({ type: "global" }), title: markup, icons: [{ src: `${site.origin}/icon.png` }] },
    water: { description: markup, run: () => ({ content: [text] }) },
  };
  const { server } = garden({ tools, info: { title: markup }, item: { text: plainApp() } });
  const { page, app, choose, logged } = await openPreview({
    server,
    folder: folderWith({ [`${markup}.csv`]: "" }),
  });
  await choose("Call as the model", "water");
  await choose("Call as the model", "plan");
  await callFrom(app, "ui/message", { role: "user", content: [text] });
  await callFrom(app, "ui/update-model-context", {
    content: [{ ...text, _meta: { "openai/title": markup } }],
  });
  await callFrom(app, "ui/open-link", { url: "javascript:void 0" });
  await inApp(app, (_, message) => reportError(new Error(message)), markup);
  await logged("App error").click();
  for (const place of [".top-bar", ".sidebar", ".call", ".message", ".context", ".strip", ".log pre"]) {
    await page.locator(place, { hasText: markup }).waitFor();
  }
  expect([await page.locator(".injected, b, a").count(), site.requests]).toEqual([0, 0]);
});
