export { needsClick } from "../openwork-common/needs-click.js";
