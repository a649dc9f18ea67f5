// Runs the page's code in a copy of the starter. `npm run check:install` follows all of the page, on the tarballs.
import { expect, it } from "vitest";
import { gettingStarted } from "../../scripts/support/manual.js";
import { project } from "../vite/support.js";

it("has the types of the starter's tools, and compiles with the page's edits once it has the new one", async () => {
  const { folder, run } = project();
  expect(await run("npm run -s types -- --check")).toMatchObject({ status: 0 });
  gettingStarted().makeEdits(folder);
  expect((await run("tsc")).output).toContain('"notes_remove"');
  expect(await run("npm run -s types && tsc")).toMatchObject({ status: 0 });
});
