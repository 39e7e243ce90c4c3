import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import {
  fromMenu,
  switchLanguage,
  eventually,
  API,
  PHONE,
  PORTAL,
  addressOf,
  api,
  isAccessible,
  open,
  play,
  press,
  says,
  screenshot,
  servePortal,
  table,
  tokenFor,
} from "./support.mjs";

const create = (request) =>
  api("POST", "/v1/games", { visibility: "public", first_seat: 1, ...request });
const game = await play(await create({ seats: [{ name: "سارا (۲)" }, { name: "Omid" }] }));
const view = `/view/${game.id}`;
const drawnEdges = (page) =>
  page.$$eval(
    "#board .edges",
    (paths) =>
      paths
        .map((it) => it.getAttribute("d"))
        .join("")
        .split("M").length - 1,
  );

test("buttons, keys and the slider step through the game", async () => {
  const page = await open(`${view}?utm_source=friend`);
  await says(page, "#status", `${game.seats[game.result.winner - 1].name} won`);
  assert.deepEqual(
    await page.locator(".score").allTextContents(),
    game.seats.map((it) => String(it.score)),
  );
  await screenshot(page, "desktop");
  for (const [step, ply] of [
    [() => page.keyboard.press("ArrowLeft"), 143],
    [() => page.keyboard.press("Home"), 0],
    [() => page.keyboard.press("ArrowLeft"), 0],
    [() => page.keyboard.press("ArrowRight"), 1],
    [() => page.getByRole("button", { name: "Next move" }).click(), 2],
    [() => page.getByRole("slider", { name: "Move" }).fill("70"), 70],
    [() => page.getByRole("slider").press("ArrowRight"), 71],
    [() => page.keyboard.press("Home"), 0],
    [() => page.getByRole("button", { name: "Go to the end" }).click(), 144],
  ]) {
    await step();
    await says(page, "#counter", `Move ${ply} of 144`);
    assert.equal(await drawnEdges(page), ply);
  }
  assert.match(await page.textContent("#narration"), /line, row \d, column \d.*Score \d+ to \d+/);

  await page.getByRole("button", { name: "Play" }).click();
  await page.waitForFunction(() => Math.abs(document.querySelector("#slider").value - 70) < 68);
  await page.getByRole("button", { name: "Pause" }).click();
  await page.getByRole("button", { name: "Play" }).waitFor();
  assert.deepEqual(page.problems, []);
  assert.ok(page.sent.every((request) => request.url().startsWith(API)));
});

test("a link leads to a ply, and a download saves the game", async () => {
  const page = await open(`${view}?ply=100`, { colorScheme: "dark" });
  await says(page, "#counter", "Move 100 of 144");
  await page.keyboard.press("ArrowRight");
  await eventually(async () => (await addressOf(page)) === `${API}${view}?ply=101`);
  await fromMenu(page, "Share move 101");
  assert.equal(await page.inputValue("#address"), `${API}${view}?ply=101`);
  await page.click("summary");
  await screenshot(page, "desktop-dark");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "CSV" }).click(),
  ]);
  assert.equal((await readFile(await download.path(), "utf8")).trim().split("\n").length, 145);
  assert.deepEqual(page.problems, []);
});

test("Persian runs right to left on a phone, and the board is not mirrored", async () => {
  const corner = async (page) => {
    await page.getByRole("slider").fill("1");
    await page.evaluate(() => scrollTo(0, 0));
    const [edge, board] = [
      await page.locator("#board .glow").boundingBox(),
      await page.locator("#board").boundingBox(),
    ];
    return Math.round(edge.x - board.x);
  };
  const english = await open(`${view}?lang=en`, { ...PHONE, locale: "fa-IR" });
  for (const page of [
    await open(`${view}?lang=fa`, PHONE),
    await open(view, { ...PHONE, locale: "fa-IR" }),
  ]) {
    await says(page, "#counter", "حرکت ۱۴۴ از ۱۴۴");
    await screenshot(page, "phone-persian");
    assert.equal(await page.getAttribute("html", "dir"), "rtl");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    assert.equal(await corner(page), await corner(english));
    assert.deepEqual(page.problems, []);
  }
});

test("a name is only ever text, on the page and in the pictures", async () => {
  const name = "<img src=x onerror=alert(1)>";
  const { id } = await play(
    await create({
      board: { box_rows: 1, box_cols: 1 },
      seats: [{ name: "&".repeat(64) }, { name }],
    }),
  );
  const page = await open(`/view/${id}`, PHONE);
  await says(page, "#status", "<img src=x onerror=al… won");
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.deepEqual(page.problems, []);
  for (const picture of ["board.svg", "replay.svg"]) {
    await page.goto(`${API}/v1/games/${id}/${picture}`);
    assert.match(
      await page.evaluate(() => document.documentElement.textContent),
      /<img src=x onerror=/,
    );
    assert.equal(await page.locator("img, parsererror").count(), 0);
  }
});

test("a private game is explained, and its token leaves the address and every link", async () => {
  const { id } = await create({ visibility: "private" });
  await says(await open(`/view/${id}`), "#explanation", "is private");
  await says(await open("/view/nonsense"), "#explanation", "is private");
  await says(await open(`/view/${id}#token=dbt_old`), "#explanation", "has run out");

  const token = await tokenFor({ game_id: id, seat: 2 });
  const page = await open(`/view/${id}?token=${token}`);
  await says(page, "#status", "Player 1 to move");
  await page.reload();
  await fromMenu(page, "Share the game");
  await page.locator("#address").waitFor();
  assert.ok(
    ![await addressOf(page), await page.inputValue("#address"), await page.content()].some((text) =>
      text.includes(token),
    ),
  );
  assert.ok(
    page.sent
      .slice(1)
      .every((request) => !request.url().includes(token) && !request.headers().referer),
  );
});

test("only a listed origin may frame the page, and pictures work in an img", async (context) => {
  const sized = async (box_rows, box_cols, plies) =>
    play(
      await create({
        board: { box_rows, box_cols },
        seats: game.seats.map(({ name }) => ({ name })),
      }),
      plies,
    );
  const games = [
    game,
    await sized(1, 1),
    await sized(3, 5, 30),
    await sized(1, 32, 70),
    await sized(32, 32, 60),
  ];
  const pictures = [...games.map(({ id }) => `${id}/board.svg`), `${game.id}/replay.svg`];
  const images = pictures
    .map((picture) => `<img width="350" src="${API}/v1/games/${picture}">`)
    .join(" ");
  await servePortal(context, `${images}<iframe src="${API}${view}" hidden></iframe>`);

  const listed = await open(PORTAL);
  await listed
    .frameLocator("iframe")
    .locator("#counter:not(:empty)")
    .waitFor({ state: "attached" });
  assert.deepEqual(
    await listed.$$eval("img", (all) => all.map((it) => it.naturalWidth)),
    pictures.map(() => 640),
  );
  const animation = listed.locator("img").last();
  const before = await animation.screenshot();
  await listed.waitForTimeout(6000);
  assert.ok(!before.equals(await animation.screenshot()), "the replay plays by itself");
  await screenshot(listed, "pictures");

  const unlisted = await open(PORTAL.replace("localhost", "127.0.0.1"));
  assert.ok(unlisted.problems.some((problem) => problem.includes("frame-ancestors")));
});

test("a replay keeps its place, its keys and its link", async () => {
  const page = await open(`${view}/?ply=100&theme=dark`);
  await says(page, "#status", "Move 100 of 144");
  for (const control of ["#slider", "#next"]) {
    await page.click(control);
    for (const name of ["Pause", "Play"]) {
      await page.keyboard.press("Space");
      await page.getByRole("button", { name }).waitFor();
    }
  }
  await page.getByRole("slider").fill("7");
  await eventually(async () => (await addressOf(page)).includes("ply=7"));
  await switchLanguage(page, "fa");
  await says(page, "#status", "حرکت ۷ از ۱۴۴");
  assert.equal(await page.getAttribute("html", "data-theme"), "dark");
  assert.match(await page.title(), /نقطه و مربع/);
  await page.goto(API + view);
  await says(page, "#counter", "حرکت ۱۴۴");
});

test("long names stay apart in a picture", async () => {
  for (const names of [
    ["MOHAMMAD MAHMOUDZADEH MOGHADDAM", "MUHAMMAD WAHEED AHMAD KHAN"],
    ["W".repeat(64), "محمدحسین سیدشیرازی‌نسب اصفهانی‌پور ششتری"],
  ]) {
    const { id } = await create({ seats: names.map((name) => ({ name })) });
    const page = await open(`/v1/games/${id}/board.svg?lang=fa&theme=dark`);
    const [two, one] = await page.$$eval("text[y='48']", (all) =>
      all.map((it) => it.getBoundingClientRect().toJSON()),
    );
    assert.ok(one.left > 0 && one.right < two.left && two.right < 640, JSON.stringify([one, two]));
  }
});

test("an offer of a rematch is on the screen of a player who is reading the review", async () => {
  const game = await table();
  await play(await game.state());
  const page = await game.openAs(1);
  await press(page, "Review the game");
  await page.locator("#review summary").waitFor();
  await game.act("rematch", { seat: 2, action: "offer" });
  await says(page, "#notice", "Omid asks for a rematch");
  const { y, height } = await page.locator("#bar").boundingBox();
  assert.ok(y + height <= PHONE.viewport.height + 1, `the offer ends at ${y + height}`);
  await screenshot(page, "review-rematch");
  await isAccessible(page, "asked for a rematch");
});
