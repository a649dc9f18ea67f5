export { refreshCopies as default } from "../../generator/output/refresh-copies.js";
