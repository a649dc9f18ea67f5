import type { Chip as ChipData } from "../../protocol/state.js";
import { IconButton, Picture } from "./icon.js";

export const Chip = ({ chip, onRemove }: { chip: ChipData; onRemove?: () => void }) => (
  <span class="chip" title={chip.label}>
    {chip.image && <Picture src={chip.image} fallback="image" />}
    <span class="clip">{chip.label}</span>
    {onRemove && <IconButton icon="close" label={`Remove ${chip.label}`} onClick={onRemove} />}
  </span>
);
