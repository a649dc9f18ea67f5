import { profiles } from "@extgen/host";
import { expect } from "vitest";
import { project } from "../vite/support.js";
import { eventually, openPage, openPreview, test } from "./support/browser.js";

test("an edit of a component keeps the App's state on every host, and one of a schema reaches the types", async () => {
  const { dev, edit, read } = project();
  const running = dev();
  const { app, page, switchTo, logged } = await openPage(await running.previewUrl());
  const field = app.getByLabel("New note");
  let heading = "Your notes";
  async function editHeading(next) {
    edit("app/notes.tsx", `<h1>${heading}`, `<h1>${next}`);
    heading = next;
    await app.getByRole("heading", { name: next }).waitFor();
  }

  await field.waitFor();
  for (const profile of [...profiles.filter((name) => name !== "openwork-chat"), "openwork-chat"]) {
    const old = await page.locator("iframe").getAttribute("src");
    await switchTo(profile);
    await page.locator(`iframe:not([src="${old}"])`).waitFor();
    await app.getByRole("heading", { name: heading }).evaluate(() => (window.isSamePage = true));
    const isWritable = await field.isVisible();
    if (isWritable) await field.fill(profile);
    await editHeading(`Notes on ${profile}`);
    expect(await app.locator("body").evaluate(() => [window.isSamePage, window.origin === "null"])).toEqual([
      true,
      profile.startsWith("openwork"),
    ]);
    if (isWritable) expect(await field.inputValue()).toBe(profile);
  }

  edit("server/server.ts", ".max(500) }", ".max(3), pinned: z.boolean().optional() }");
  await eventually(() => read("app/tools.d.ts")).toContain("pinned?: boolean");
  expect(await field.inputValue()).toBe("openwork-chat");
  await app.getByRole("button", { name: "Add" }).click();
  await app.getByRole("alert").getByText("3 characters").waitFor();
  await field.fill("tea");
  await app.getByRole("button", { name: "Add" }).click();
  await app.getByRole("listitem").getByText("tea").waitFor();
  expect(await logged(/blocked|failed/i).allTextContents()).toEqual([]);

  // No component imports this file, so the page loads again, and connects again.
  edit("app/main.tsx", "<Notes />", "<Notes /><p>Footer</p>");
  await app.getByText("Footer").waitFor();
  await app.getByRole("heading", { name: heading }).waitFor();

  // The host's rules for a document hold in development too.
  edit("index.html", "<html", "<!-- A licence --><html");
  await running.printed(/precede|before/);
});

test("the opened file and its draft outlast an edit of the App and of its server", async () => {
  const { dev, edit, read } = project("sketch");
  const { app, button, choose } = await openPage(await dev().previewUrl());
  await choose("Files", "plan.txt");
  await app.getByRole("textbox").fill("Not saved yet");

  edit("stdio.mjs", "First", "Second");
  await eventually(() => read("pages/tools.d.ts")).toContain("Second");
  // A new hook makes React mount the component anew.
  edit(
    "pages/editor.jsx",
    "const draft = useFileDraft();",
    "useFileDraft();\n  const draft = useFileDraft();",
  );
  edit("pages/editor.jsx", "  Save\n", "  Keep\n");
  await button("Keep", app).waitFor();
  expect(await app.getByRole("textbox").inputValue()).toBe("Not saved yet");
  await button("Keep", app).click();
  await eventually(() => read("files/plan.txt")).toBe("Not saved yet");

  edit("pages/editor.html", "The editor", "A new title");
  await app.getByRole("heading", { name: "A new title" }).waitFor();
  expect(await app.getByRole("textbox").inputValue()).toBe("Not saved yet");
});

test("an uncaught error shows beneath the App until an edit mends it", async () => {
  const { dev, edit } = project();
  const { app, page } = await openPage(await dev().previewUrl());
  const shown = (text) => page.getByRole("main").getByText(text).first();
  await app.getByLabel("New note").waitFor();

  edit("app/notes.tsx", "useHostStyles();", 'useHostStyles(); throw Error("Half done");');
  await shown("Half done").waitFor();
  edit("app/style.css", "{", "{ --edited: 1;");
  await eventually(() => app.locator("style").allTextContents().then(String)).toContain("--edited");
  expect(await shown("Half done").isVisible()).toBe(true);

  edit("app/notes.tsx", "Half done", "Nearly done");
  await shown("Nearly done").waitFor();
  edit("app/notes.tsx", 'throw Error("Nearly done");', "");
  await app.getByLabel("New note").waitFor();
  await eventually(() => shown(/(Half|Nearly) done/).count()).toBe(0);
});

async function expectAbout(app) {
  await app.getByText("<!-- <script> </script> $& 7").waitFor();
  const style = await app
    .getByRole("heading")
    .evaluate((heading) => [getComputedStyle(heading).color, getComputedStyle(heading, "::after").content]);
  expect(style).toEqual(["rgb(1, 2, 3)", '"</style>"']);
}

test("styles, images and lazy imports work on OpenWork, in development and as a build", async () => {
  const { dev, edit, folder, run } = project("sketch");
  edit("vite.config.ts", 'folder: "files"', 'profile: "openwork-chat", launch: { tool: "about" }');
  await expectAbout((await openPage(await dev().previewUrl())).app);

  expect(await run("vite build")).toMatchObject({ status: 0 });
  const server = { command: "node", args: ["stdio.mjs"], cwd: folder };
  await expectAbout((await openPreview({ server, profile: "openwork-chat", launch: { tool: "about" } })).app);
});
