// What a page with an empty cache fetches on its way into an online match of Brawl.
import type { Browser } from "playwright-core";

export interface Way {
  readonly from: "link" | "title";
  readonly stage: string;
  readonly quality: "basic" | "full";
}

/** The page is done when it has drawn this many frames of the match with nothing on the way. */
const QUIET_FRAMES = 5;

/** Each response with the bytes of its body as sent. It includes the art that comes after the first frame. */
export async function measureDownload(
  browser: Browser,
  serverUrl: string,
  { from, stage, quality }: Way,
): Promise<{ path: string; bytes: number }[]> {
  const page = await browser.newPage({ viewport: { width: 320, height: 180 } });
  try {
    const requests = { begun: 0, ended: 0 };
    page.on("request", () => requests.begun++);
    page.on("requestfinished", () => requests.ended++);
    page.on("requestfailed", () => requests.ended++);

    const room = from === "link" ? `&room=${stage}-${quality}` : "";
    await page.goto(`${serverUrl}/play/brawl?name=Ana&bots=1&set.stage=${stage}&quality=${quality}${room}`);
    if (from === "title") {
      for (const name of ["Play online", "Fight!"])
        await page
          .getByRole("button", { name, exact: true })
          .first()
          .dispatchEvent("click", {}, { timeout: 60_000 });
    }
    await page.locator(".brawl-card").first().waitFor({ state: "attached", timeout: 60_000 });
    for (let quiet = 0; quiet < QUIET_FRAMES; ) {
      const endedBefore = requests.ended;
      await page.evaluate(() => new Promise(requestAnimationFrame));
      quiet = requests.begun === endedBefore ? quiet + 1 : 0;
    }
    return await page.evaluate(() =>
      performance
        .getEntries()
        .filter((entry) => entry instanceof PerformanceResourceTiming)
        .map(({ name, encodedBodySize }) => ({ path: new URL(name).pathname, bytes: encodedBodySize })),
    );
  } finally {
    await page.close();
  }
}
