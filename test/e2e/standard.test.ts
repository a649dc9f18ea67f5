import { loadSpecs, registerFamily, StandardHost, standardProfile } from "@extgen/host";
import { standardPanels } from "@extgen/host/dev";
import { expect, onTestFinished } from "vitest";
import { z } from "zod";
import { packagePath } from "../../generator/package-root.js";
import { folderWith } from "../dev/support/preview.js";
import { ask, formOf } from "../host/chatgpt/form-support.js";
import { appTool, garden, reply, text } from "../host/chatgpt/support.js";
import { generatePackage } from "../host/support/generated-host.js";
import { eventually, openPreview, test } from "./support/browser.js";
import { callFrom, inApp, plainApp } from "./support/plain-app.js";

const open = (given = {}, options = {}) =>
  openPreview({
    server: garden({ item: { text: plainApp() }, ...given }).server,
    profile: "standard",
    ...options,
  });

const received = (app, method) =>
  app
    .locator("h1")
    .evaluate(
      (_, wanted) => inbox.filter((each) => each.method === wanted).map(({ params }) => params),
      method,
    );

const contextOf = (app) =>
  inApp(app, () =>
    Object.assign(
      inbox[0].result.hostContext,
      ...inbox.filter(({ method }) => method?.endsWith("host-context-changed")).map(({ params }) => params),
    ),
  );

test("an App is told its styles and its real size in each display mode, and is torn down", async () => {
  const { page, app, button, logged } = await open({}, { launch: { tool: "plan" } });
  expect((await contextOf(app)).styles.variables).toHaveProperty("--color-text-primary");
  for (const [label, mode] of [
    ["Show fullscreen", "fullscreen"],
    ["Show picture in picture", "pip"],
    ["Show inline", "inline"],
  ]) {
    await button(label).click();
    await page.locator(`[data-mode=${mode}]`).waitFor();
    const size = await page
      .locator("iframe")
      .evaluate(({ clientWidth, clientHeight }) => ({ width: clientWidth, height: clientHeight }));
    const containerDimensions = mode === "inline" ? { width: size.width } : size;
    await eventually(() => contextOf(app)).toMatchObject({ displayMode: mode, containerDimensions });
  }
  await button("Close plan").click();
  await logged("ui/resource-teardown result").waitFor();
});

test("an App's messages, context and downloads are shown, and its context can be removed", async () => {
  const { page, app, button, choose, preview } = await open({}, { launch: { tool: "plan" } });
  await callFrom(app, "ui/update-model-context", { content: [text("Bed 4")] });
  await callFrom(app, "ui/message", { role: "user", content: [text("Water it")] });
  const message = page.getByRole("article", { name: "Message" });
  await message.getByText("What the model gets").click();
  expect(JSON.parse(await message.locator("pre").textContent())).toEqual({
    content: [text("Water it")],
    context: [{ content: [text("Bed 4")] }],
  });
  await button("Remove Bed 4").click();
  await eventually(() => preview.host.modelContext).toEqual([]);
  const resource = { uri: "file:///beds.txt", text: "north, south" };
  await callFrom(app, "ui/download-file", { contents: [{ type: "resource", resource }] });
  await choose("Downloads", "beds.txt");
  await page.getByRole("main").getByText("north, south").waitFor();
});

test("input is streamed to the App, and a running call is cancelled", async () => {
  const slow = {
    ...appTool(),
    inputSchema: z.object({ crop: z.string() }),
    run: () => new Promise(() => {}),
  };
  const { page, app, button, choose } = await open({ tools: { slow } });
  await choose("Model", "Stream the input");
  await choose("Call as the model", "slow");
  await page.getByRole("textbox", { name: "crop" }).fill("kale");
  await button("Call").click();
  await page.getByText("running", { exact: true }).first().waitFor();
  await eventually(() => received(app, "ui/notifications/tool-input")).toEqual([
    { arguments: { crop: "kale" } },
  ]);
  const partials = await received(app, "ui/notifications/tool-input-partial");
  expect(partials.map((partial) => partial.arguments.crop)).toEqual([
    undefined,
    "",
    "k",
    "ka",
    "kal",
    "kale",
  ]);
  await button("Cancel").click();
  await eventually(() => received(app, "ui/notifications/tool-cancelled")).toHaveLength(1);
  await button("Problems 0").waitFor();
});

test("a plain form is checked and answered", async () => {
  const requestedSchema = formOf({ rows: { type: "integer", minimum: 1 } }, ["rows"]);
  const request = {
    method: "elicitation/create",
    params: { mode: "form", message: "How many?", requestedSchema },
  };
  const { page, choose, button, dialog } = await open({
    tools: { ask: { run: (_, context) => ask.run({ request }, context) } },
  });
  await choose("Call as the model", "ask");
  for (const rows of ["0", "2"]) {
    await dialog("How many?").getByRole("textbox").fill(rows);
    await button("Submit").click();
    if (rows === "0") await dialog("How many?").getByRole("alert").waitFor();
  }
  expect(JSON.parse(await page.locator(".call pre").textContent())).toEqual({
    action: "accept",
    content: { rows: 2 },
  });
});

test("the user sends a loaded spec's operation and sets its context", async () => {
  const out = folderWith({});
  await generatePackage(out, packagePath("examples/notes-spec/notes.md"));
  const { page, app, choose, button } = await open(
    {
      capabilities: { extensions: { "notebook/search": { findTool: "find" } } },
      tools: {
        find: {
          run: ({ query }) => reply({ notes: [{ type: "resource_link", uri: "notes://1", name: query }] }),
        },
      },
    },
    { specs: await loadSpecs([out]), launch: { tool: "plan" } },
  );
  await inApp(app, () => {});
  await choose("Spec: notes", "Set notebook/page");
  await page.getByRole("textbox", { name: "title" }).fill("Field trip");
  await button("Set").click();
  await eventually(() => contextOf(app)).toMatchObject({ "notebook/page": { title: "Field trip" } });
  await choose("Spec: notes", "Send findTool");
  await page.getByRole("textbox", { name: "query" }).fill("boots");
  await button("Send").click();
  expect(JSON.parse(await page.locator(".call pre").textContent())).toMatchObject({
    notes: [{ name: "boots" }],
  });
});

test("a made-up vendor gets its profile, frame and panels in the prebuilt page", async () => {
  const frame = { ...standardProfile.frame, sandbox: ["allow-scripts"] };
  const profile = { ...standardProfile, name: "acme", title: "Acme Desk", frame };
  function panels(host, page) {
    const standard = standardPanels(host, page);
    const input = { type: "object", properties: { locale: { enum: ["de", "fr"] } } };
    const rows = [
      { label: "Language", input, verb: "Switch", run: (context) => host.updateContext(context) },
    ];
    return {
      ...standard,
      sidebar: () => [{ title: "Desk", rows }],
      card: (view) => ({ ...standard.card(view), badge: { label: `in ${view.context.locale}` } }),
    };
  }
  onTestFinished(
    registerFamily({
      name: "acme",
      title: "Acme",
      profiles: { acme: { ...profile, create: (options) => new StandardHost(options, profile) } },
      preview: async () => ({ panels }),
    }),
  );
  const { page, app, switchTo, choose, button } = await open();
  await switchTo("acme");
  await page.getByRole("heading", { name: "garden in Acme Desk" }).waitFor();
  await button("Call plan").click();
  await choose("Desk", "Language");
  await page.getByLabel("fr").check();
  await button("Switch").click();
  await page.getByText("in fr", { exact: true }).waitFor();
  expect(await inApp(app, () => origin)).toBe("null");
});
