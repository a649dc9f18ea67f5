import { findBrowser } from "../../host/src/check/render/browser.js";

/** The browser on this machine, if there is one. */
export const executablePath = findBrowser();
