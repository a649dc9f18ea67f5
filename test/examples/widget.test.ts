import { profiles } from "@extgen/host";
import { expect, test } from "vitest";
import { createServer } from "../../examples/dashboard-widget/server.js";
import { connectWidget } from "../../examples/dashboard-widget/widget.js";
import { html, strictHost, until } from "./support.js";

async function widgetOn(profile, broken) {
  const tally = { glasses: 3, goal: 8 };
  const view = await strictHost({ profile, broken, server: () => createServer(tally, html) }).launch(
    "water_show",
  );
  const widget = await connectWidget({ transport: view.transport });
  await until(() => widget.tally.value);
  return { tally, view, widget };
}

test.each(profiles)("%s shows the tally, with buttons only where they work", async (profile) => {
  const { widget } = await widgetOn(profile);
  expect(widget.tally.value).toEqual({ glasses: 3, goal: 8 });
  expect(widget.isLive()).toBe(!/archived|cached|preview/.test(profile));
});

test("the write needs a real click, and one click is one glass", async () => {
  const { tally, view, widget } = await widgetOn("openwork-dashboard", ["click-for-writes"]);
  view.click({ trusted: false });
  await widget.add();
  expect([tally.glasses, widget.problem.value]).toEqual([3, expect.stringMatching(/needs a click/)]);
  view.click();
  await widget.add();
  expect([widget.tally.value.glasses, widget.problem.value]).toEqual([4, ""]);
  await widget.add();
  expect(tally.glasses).toBe(4);
});

test("a refresh needs no click, from the App or from the dashboard", async () => {
  const { tally, view, widget } = await widgetOn("openwork-dashboard");
  tally.glasses = 5;
  await widget.refresh();
  expect(widget.tally.value.glasses).toBe(5);
  tally.glasses = 6;
  expect((await view.refresh()).outcome).toBe("updated");
  await until(() => widget.tally.value.glasses === 6);
});
