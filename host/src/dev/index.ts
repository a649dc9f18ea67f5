export { standardPanels } from "../standard/preview/index.js";
export type { FamilyPreview, Panels, PreviewPage } from "./family.js";
export type { Development, PreviewOptions } from "./options.js";
export type * from "./panels.js";
export { type Preview, startPreview } from "./preview.js";
export type { Choice, Field } from "./protocol/fields.js";
export type { FrameHooks } from "./sandbox/hooks.js";
