// A page of Quarks, as a screen reader meets it.
import { eventually } from "./product.fixture.ts";
import { button } from "./site.fixture.ts";

/** What was last announced, without the marks that isolate names. */
export async function heard(page) {
  return (await page.locator("main [role=status]").textContent()).replace(/[\u2068\u2069]/g, "");
}

/** Waits until the cell may be played, plays it, and waits for the move to show. */
export async function play(page, cell) {
  await button(page, cell).click();
  await eventually(() => heard(page)).toContain(`played ${cell}`);
}
