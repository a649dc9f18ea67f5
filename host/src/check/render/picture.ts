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
  // A background of the App's own may end above the bottom of the frame, so each row is judged alone.
  const rowBytes = width * 4;
  for (let start = 0; start < data.length; start += rowBytes) {
    if (!data.subarray(start, start + rowBytes - 4).equals(data.subarray(start + 4, start + rowBytes)))
      return false;
  }
  return true;
}
