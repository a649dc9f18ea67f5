import { binding } from "./binding.js";
import { declaring } from "./declaring.js";
import { diffing } from "./diffing.js";
import { linking } from "./linking.js";
import { output } from "./output.js";
import { reading } from "./reading.js";

export const catalogue = { ...reading, ...declaring, ...binding, ...linking, ...output, ...diffing };
