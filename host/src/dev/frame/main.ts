// Runs in an App's frame before any of the App, which shares its globals and may replace any of them later.
import type { FrameFeatures, SealedSignal, Signal } from "../protocol/frame.js";
import { watchClicks } from "./clicks.js";
import { offerModelContext } from "./model-context.js";
import { watchProblems } from "./problems.js";

const script = document.currentScript;
const features: FrameFeatures = JSON.parse(decodeURIComponent(script?.dataset.features ?? ""));
script?.remove();

// An App can assign to `window.parent`, but can't patch or listen to a window of another origin.
const page = window.parent;
const seal = crypto.randomUUID();
const tell = (signal: Signal) => page.postMessage({ seal, signal } satisfies SealedSignal, "*");

// The page believes only the first seal that a frame sends.
tell({ type: "hello" });
watchClicks(tell);
watchProblems(tell, features);
// Keys don't leave a frame, and the App may be in a dialog. One that the App uses itself stays its own.
addEventListener("keydown", (event) => {
  if (event.key === "Escape") setTimeout(() => event.defaultPrevented || tell({ type: "escape" }));
});
if (features.modelContext) offerModelContext(tell, page);
