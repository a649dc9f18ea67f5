export type { PreviewOptions } from "./options.js";
export { type Preview, startPreview } from "./preview.js";
