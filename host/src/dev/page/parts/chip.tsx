import type { Chip as ChipData } from "../../protocol/state.js";
import { IconButton, Picture } from "./icon.js";

export const Chip = ({ chip, onRemove }: { chip: ChipData; onRemove?: () => void }) => (
  <span class={chip.isText ? "chip text" : "chip"} title={chip.label}>
    {chip.image && <Picture src={chip.image} fallback="image" />}
    <span class="clip">{chip.label}</span>
    {onRemove && <IconButton icon="close" label={`Remove ${chip.label}`} onClick={onRemove} />}
  </span>
);

export const ForModel = ({ json }: { json: string }) => (
  <details class="for-model">
    <summary>What the model gets</summary>
    <pre tabIndex={0}>{json}</pre>
  </details>
);
