// @vitest-environment happy-dom
// The real App and the real server, with a simulated host between them.
import { createHost, type ProfileName, profiles } from "@extgen/host";
import { AppProvider } from "@extgen/sdk/react";
import { cleanup, fireEvent, render, screen } from "@testing-library/react";
import { expect, onTestFinished, test } from "vitest";
import { Notes } from "../app/notes.js";
import { createServer } from "../server/server.js";
import { folderStore } from "../server/store.js";
import { emptyFolder } from "./folder.js";

async function openApp(profile: ProfileName, { addedSinceLaunch = "" } = {}) {
  const store = folderStore(emptyFolder());
  store.update("ada", () => ({ notes: [{ id: "1", text: "Water the beans" }] }));
  const host = createHost({
    profile,
    server: () => createServer(store, () => "<!doctype html><title>Notes</title>"),
    authInfo: { token: "test", clientId: "test", scopes: [], extra: { user: "ada" } },
  });
  onTestFinished(async () => {
    cleanup();
    await host.close();
  });
  const view = await host.launch("notes_show");
  if (addedSinceLaunch)
    store.update("ada", ({ notes }) => ({ notes: [...notes, { id: "2", text: addedSinceLaunch }] }));
  render(
    <AppProvider name="Notes" version="0.1.0" transport={view.transport} autoResize={false}>
      <Notes />
    </AppProvider>,
  );
  await screen.findByText("Water the beans");
  return { host, view };
}

const readOnly: ProfileName[] = ["openwork-archived", "openwork-cached", "openwork-preview"];

test.each(profiles.filter((profile) => !readOnly.includes(profile)))("adds a note on %s", async (profile) => {
  const { host, view } = await openApp(profile);
  fireEvent.change(screen.getByLabelText("New note"), { target: { value: "Buy string" } });
  view.click();
  fireEvent.click(screen.getByRole("button", { name: "Add" }));

  await screen.findByText("Buy string");
  expect(screen.getAllByRole("listitem")[0]?.textContent).toContain("Buy string");
  expect(host.violations).toEqual([]);
});

test.each(readOnly)("only shows the notes on %s", async (profile) => {
  const { host } = await openApp(profile);
  expect(screen.queryByLabelText("New note")).toBeNull();
  expect(host.violations).toEqual([]);
});

test("shows the notes of today in an old conversation", async () => {
  await openApp("openwork-chat", { addedSinceLaunch: "Buy string" });
  expect(await screen.findByText("Buy string")).toBeDefined();
});

test("keeps the text when the host refuses the call", async () => {
  await openApp("openwork-chat");
  fireEvent.change(screen.getByLabelText("New note"), { target: { value: "Buy string" } });
  // With no `view.click()`, the host has seen no click.
  fireEvent.click(screen.getByRole("button", { name: "Add" }));

  expect((await screen.findByRole("alert")).textContent).toContain("approval");
  expect(screen.getByLabelText("New note")).toHaveProperty("value", "Buy string");
});
