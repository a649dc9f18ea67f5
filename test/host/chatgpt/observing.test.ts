import { memoryFiles } from "@extgen/host";
import { expect, test } from "vitest";
import { asking } from "./form-support.js";
import { link, mount, start, text, violationsOf } from "./support.js";

const turn = () => new Promise((resolve) => setTimeout(resolve));

test("a page that redraws on each change event never falls behind the state", async () => {
  const { host, show } = asking("modern", { files: memoryFiles({ "a.csv": "" }) });
  const draw = () =>
    JSON.stringify([
      host.thread.id,
      host.threads.map(({ messages, draft, groups, modelContext }) => [
        messages,
        draft,
        groups,
        modelContext,
      ]),
      host.views.map((view) => [
        view.id,
        view.state,
        view.displayMode,
        view.deepLink,
        view.watchesFile,
        view.requestedFiles,
      ]),
      host.forms.map(({ id }) => id),
      host.pageTools.map(({ name }) => name),
    ]);
  let drawn = draw();
  host.subscribe(({ type }) => type === "change" && (drawn = draw()));
  async function step(action) {
    const before = drawn;
    const outcome = await action();
    await turn();
    expect(drawn).toBe(draw());
    expect(drawn).not.toBe(before);
    return outcome;
  }

  const inline = await step(() => host.launch("plan"));
  const { app, request } = await step(() => mount(inline));
  await step(() => inline.setDisplayMode("fullscreen"));
  await step(() =>
    inline.documentModelContext.registerTool({ name: "dig", description: "Digs.", execute() {} }),
  );
  await step(() => app.updateModelContext({ content: [text("a"), text("b")] }));
  await step(() => host.thread.removeAttachment(host.thread.attachments[0]));
  await step(() => host.thread.clearContext());
  await step(() => app.sendMessage({ role: "user", content: [text("Sow")] }));
  await step(() => host.thread.mention(link));
  await step(() => host.thread.submit("now"));
  await step(() => request("openai/files/open", { path: "/workspace/a.csv" }));
  const editor = await step(() => mount(host.views[1]));
  await step(() => editor.request("resources/subscribe", { uri: editor.view.file.uri }));
  await step(() => editor.app.close());
  const { form } = await step(() => show({ name: { type: "string" } }));
  await step(() => form.decline());
  await step(() => host.openLink("codex://plugins/garden/app/library"));
  await step(() => host.openLink("codex://plugins/garden/app/library?path=%2Fbeds"));
  await step(() => host.switchThread("thread-1"));
  await step(() => host.newThread());
  await step(() => inline.close());
});

test("an App of another MIME type opens, with the warning that the checker gives", async () => {
  const { host } = start({ item: { mimeType: "text/html" } });
  expect((await host.launch("plan")).state).toBe("waiting");
  expect(violationsOf(host)).toEqual(["server warning resource-mime-type"]);
});
