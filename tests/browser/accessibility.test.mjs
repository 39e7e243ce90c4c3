import { test } from "node:test";
import { screenshot, PHONE, api, isAccessible, open, table, tapEdge } from "./support.mjs";

for (const lang of ["en", "fa"]) {
  test(`axe-core finds nothing on any state of the game's page, in ${lang}`, async () => {
    const game = await table({
      board: { box_rows: 1, box_cols: 2 },
      seats: [{}, { open: true }],
      clock: { move_seconds: 900 },
    });
    const page = await game.openAs(2, PHONE, `?lang=${lang}&confirm=1`);
    const choose = (index) => page.locator("#choices button").nth(index).click();
    const states = [
      ["invited", async () => {}, "#choices button"],
      ["waiting for a move", () => choose(0), ".free"],
      ["on turn", () => game.draw("h00"), ".target"],
      ["in the menu", () => page.click("#open-menu"), "#share"],
      [
        "asked to resign",
        () => page.locator(".sheet .pairs button").nth(2).click(),
        "#choices button + button",
      ],
      [
        "offered a draw",
        () => choose(1).then(() => game.act("draw", { seat: 1, action: "offer" })),
        "#choices button + button",
      ],
      ["an edge marked", () => tapEdge(page, "h10"), "#choices button"],
      ["looking back", () => page.locator("#open-menu").press("Home"), "#back"],
      [
        "shared",
        () =>
          page
            .click("#open-menu")
            .then(() => page.click("#share"))
            .then(() => page.click("summary")),
        "#address",
      ],
      [
        "finished",
        () => page.keyboard.press("Escape").then(() => game.draw("h10 h01 h11 v00 v02 v01")),
        "#result",
      ],
      [
        "reviewed",
        () => page.click("#ask").then(() => page.click("#review summary")),
        "#mistakes button",
      ],
      ["trying again", () => page.click("#ways .primary"), ".target"],
      ["voided", () => game.act("void", { reason: "x" }), "#notice:not(:empty)"],
      [
        "signed out",
        () => api("DELETE", `/v1/players/${game.ids[1]}/tokens`).then(() => page.reload()),
        "#banner:not(:empty)",
      ],
    ];
    for (const [state, reach, shown] of states) {
      await reach();
      await page.locator(shown).first().waitFor();
      await isAccessible(page, state);
      await screenshot(page, `game-${lang}-${state}`);
    }
    const others = [
      ["missing", await open(`/view/nonsense?lang=${lang}`), "#explanation"],
      [
        "a host's colours",
        await (
          await table()
        ).openAs(1, PHONE, `?lang=${lang}&background=808080&color1=ffff00&color2=000000`),
        "#content",
      ],
    ];
    for (const [state, other, shown] of others) {
      await other.locator(shown).waitFor();
      await isAccessible(other, state);
    }
  });
}
