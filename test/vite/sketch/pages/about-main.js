import { connectApp } from "@extgen/sdk/app";
import dot from "./dot.svg";

await connectApp({ name: "About", version: "1" });
const { text } = await import("./lazy.js");
const image = Object.assign(new Image(), { src: dot });
await image.decode();
document.body.append(`${text} ${image.naturalWidth}`);
