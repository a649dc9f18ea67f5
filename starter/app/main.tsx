import { AppProvider } from "@extgen/sdk/react";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Notes } from "./notes.js";
import "./style.css";

createRoot(document.body.appendChild(document.createElement("main"))).render(
  <StrictMode>
    <AppProvider name="Notes" version="0.1.0" fallback="Connecting…">
      <Notes />
    </AppProvider>
  </StrictMode>,
);
