export { needsClick } from "./needs-click.js";
