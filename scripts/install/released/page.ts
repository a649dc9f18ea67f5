// page.ts
import { App } from "@modelcontextprotocol/ext-apps";
import { counter } from "./counter.js";

const show = (text: string) => document.querySelector("output")?.replaceChildren(text);

const app = new App({ name: "cups", version: "1.0.0" });
const add = counter(app, show);
document.querySelector("button")?.addEventListener("click", () => add().catch((error) => show(error.message)));
await app.connect();
