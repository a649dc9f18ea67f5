import { AppProvider } from "@extgen/sdk/react";
import { createElement } from "react";
import { createRoot } from "react-dom/client";
import { Editor } from "./editor.jsx";

createRoot(document.body.appendChild(document.createElement("main"))).render(
  createElement(AppProvider, { name: "Sketch", version: "1" }, createElement(Editor)),
);
