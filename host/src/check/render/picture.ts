import type { Page } from "playwright-core";
import { PNG } from "pngjs";

const tallest = 1200;

/** A PNG of the App's frame, or nothing if the frame has no area. */
export async function photograph(page: Page): Promise<Buffer | undefined> {
  const box = await page.locator("iframe").boundingBox();
  if (!box || box.width < 1 || box.height < 1) return undefined;
  return page.screenshot({ clip: { ...box, height: Math.min(box.height, tallest) }, fullPage: true });
}

/** Judged by pixels, which also catches white text on white and a canvas that nothing drew on. */
export function isBlank(picture: Buffer | undefined): boolean {
  if (!picture) return true;
  const { data, width } = PNG.sync.read(picture);
  const rowBytes = width * 4;
  const colours = new Set<number>();
  for (let start = 0; start < data.length; start += rowBytes) {
    const row = data.subarray(start, start + rowBytes);
    if (!row.subarray(4).equals(row.subarray(0, -4))) return false;
    colours.add(row.readUInt32BE());
  }
  // A background of the App's own may end above the bottom of the frame.
  return colours.size <= 2;
}
