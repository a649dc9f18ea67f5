import { once } from "node:events";
import { Server } from "node:http";
import { startPreview } from "@extgen/host/dev";
import { expect, test, vi } from "vitest";
import { AppOrigins, appOriginCount } from "../../host/src/dev/http/app-origins.js";
import { garden } from "../host/chatgpt/support.js";
import { connectPage, get, serve, socketTo, started } from "./support/preview.js";

const start = (options = {}) => started({ server: garden().server, ...options });
const statusOf = async (...request) => (await get(...request)).status;

test("it listens on loopback alone", async () => {
  const listen = vi.spyOn(Server.prototype, "listen");
  const { url } = await start();
  const addresses = listen.mock.contexts.map((server) => server.address());
  listen.mockRestore();
  expect(addresses).toMatchObject([
    { address: "127.0.0.1", port: Number(new URL(url).port) },
    ...Array.from({ length: appOriginCount }, () => ({ address: "127.0.0.1" })),
  ]);
});

test("the page and its files need this run's token", async () => {
  const [{ url }, other] = [await start(), await start()];
  for (const file of ["", "page.js", "page.css"]) {
    expect(await statusOf(url + file)).toBe(200);
    for (const base of ["/", new URL(other.url).pathname, `${new URL(url).pathname.slice(0, -2)}/`]) {
      expect(await statusOf(new URL(base + file, url))).toBe(403);
    }
  }
  expect(await statusOf(`${url}package.json`)).toBe(404);
  expect(await statusOf(url, { method: "POST" })).toBe(405);
});

test("another Host or Origin is refused, even with the token", async () => {
  const { url } = await start();
  const { port, origin } = new URL(url);
  const refused = [
    { host: `site.test:${port}` },
    { host: "127.0.0.1:1" },
    { origin: "http://site.test" },
    { origin: "null" },
  ];
  for (const headers of refused) expect(await statusOf(url, { headers })).toBe(403);
  for (const headers of [{ origin }, { host: `localhost:${port}` }])
    expect(await statusOf(url, { headers })).toBe(200);
});

test("the socket needs the token, the Host and the page's own Origin", async () => {
  const { url } = await start();
  const { origin, port } = new URL(url);
  const attempts = [
    [`${origin}/`, { origin }],
    [url, {}],
    [url, { origin: "null" }],
    [url, { origin: "http://site.test" }],
    [url, { origin: `http://site.test:${port}`, headers: { host: `site.test:${port}` } }],
  ];
  for (const attempt of attempts) await expect(once(socketTo(...attempt), "open")).rejects.toThrow("403");
  await expect(once(socketTo(url, { origin }), "open")).resolves.toEqual([]);
});

test("an invitation leads to the page once", async () => {
  const preview = await start();
  const invitation = preview.invite();
  expect(invitation).not.toContain(new URL(preview.url).pathname);
  expect(await get(invitation)).toMatchObject({ status: 303, headers: { location: preview.url } });
  expect(await statusOf(invitation)).toBe(403);
});

test("a frame's address holds no token, is sandboxed by its header, and ends with its view", async () => {
  const preview = await start();
  const page = await connectPage(preview);
  await page.callTool("plan");
  const { address } = await page.mount();
  const frame = await get(address);
  expect(frame.headers["content-security-policy"]).toMatch(
    /^sandbox [^;]*allow-same-origin.*connect-src 'none'/,
  );
  expect(JSON.stringify([address, frame, page.received])).not.toContain(
    new URL(preview.url).pathname.slice(1, -1),
  );
  // With `allow-same-origin`, an App that the page's origin served would be the page.
  const { pathname, port } = new URL(address);
  expect(await statusOf(new URL(pathname, preview.url))).toBe(403);
  expect(await statusOf(new URL(new URL(preview.url).pathname, address))).toBe(404);
  expect(await statusOf(address, { headers: { host: `site.test:${port}` } })).toBe(403);
  await expect(once(socketTo(preview.url, { origin: new URL(address).origin }), "open")).rejects.toThrow(
    "403",
  );
  await page.ask(page.state.timeline[0].close.run, {});
  expect(await statusOf(address)).toBe(404);
});

test("an App is served on its own origin alone, which is emptied for it once", async () => {
  const preview = await start();
  const page = await connectPage(preview);
  await page.callTool("plan");
  const { address } = await page.mount();
  const cleared = async () => (await get(address)).headers["clear-site-data"];
  expect([await cleared(), await cleared()]).toEqual(['"storage"', undefined]);
  const policy = (await get(preview.url)).headers["content-security-policy"];
  const other = policy.match(/http:\S+\/frame\//g).find((base) => !address.startsWith(base));
  expect(await statusOf(new URL(new URL(address).pathname, other))).toBe(404);
});

test("once every origin has an App, a new one takes that of the App opened longest ago", () => {
  const origins = new AppOrigins([10, 20]);
  expect(["a", "b", "a"].map((uri) => origins.portOf(uri))).toEqual([10, 20, 10]);
  for (const port of origins.ports) origins.needsClearing(port);
  expect(["c", "a"].map((uri) => origins.portOf(uri))).toEqual([20, 10]);
  expect(origins.ports.map((port) => origins.needsClearing(port))).toEqual([false, true]);
});

test("bad input gets an error, and the preview goes on", async () => {
  const preview = await start();
  const page = await connectPage(preview);
  expect((await page.ask("constructor")).error).toBe("That is no longer on the page.");
  expect((await page.callTool("plan", 1)).error).toContain("args");
  const [oldRow] = page.rowsOf("Call as the model");
  await page.ask(page.state.actions.restart, { profile: "standard" });
  expect((await page.ask(oldRow.run, {})).error).toBe("That is no longer on the page.");
  page.socket.send("{");
  expect((await once(page.socket, "close"))[0]).toBe(1007);
  expect((await connectPage(preview)).state.server.name).toBe("garden");
});

test("a start that can't succeed says why", async () => {
  const { server } = garden();
  const port = Number(new URL(await serve(() => {})).port);
  await expect(startPreview({ server, port })).rejects.toThrow(`Can't listen on port ${port}`);
  await expect(startPreview({ server, port: 1.5 })).rejects.toThrow("whole number");
  await expect(startPreview({ server, folder: "no/such/folder" })).rejects.toThrow("folder");
  await expect(startPreview({ server, profile: "other" })).rejects.toThrow("other");
});

test("a start that waits for its server can be given up", async () => {
  const controller = new AbortController();
  const url = await serve(() => controller.abort(new Error("Enough")));
  await expect(startPreview({ server: { url }, signal: controller.signal })).rejects.toThrow("Enough");
});
