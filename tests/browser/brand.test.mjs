// This service has a folder with a made-up language in Greek letters, a logo, and colours whose blue is 7.

import assert from "node:assert/strict";
import { test } from "node:test";
import { API, KEY, api, open, play, table, tokenFor } from "./support.mjs";

/** The page's Latin words, and the colours in it that are not the folder's. */
const leftovers = (page) =>
  page.evaluate(() => {
    const elements = [...document.querySelectorAll("body, body *, svg, svg *")].filter(
      (it) => !it.matches("script, noscript, [lang], [lang]:not(html) *"),
    );
    const texts = elements.flatMap((it) => [
      ...[...it.childNodes]
        .filter((node) => node.nodeType === Node.TEXT_NODE)
        .map((node) => node.data),
      ...["aria-label", "title", "placeholder"].map((name) => it.getAttribute(name) ?? ""),
    ]);
    const colours = elements.flatMap((it) => {
      const properties =
        it instanceof SVGElement
          ? ["fill", "stroke"]
          : ["color", "background-color", "border-top-color"];
      return properties.map((name) => getComputedStyle(it).getPropertyValue(name));
    });
    const isOurs = (colour) =>
      colour.startsWith("rgb(") && !/, 7\)$|\(0, 0, 0\)|\(255, 255, 255\)/.test(colour);
    const words =
      [document.title, ...texts]
        .join(" ")
        .replace(/UTC|[0-9a-f-]{36}/g, "")
        .match(/[a-z]+/gi) ?? [];
    return [...new Set([...words, ...colours.filter(isOurs)])];
  });

test("no English word and no colour of ours is left on any page or picture, and the folder's words stay text", async () => {
  const seats = [
    { player_id: "1", name: "Σ" },
    { player_id: "2", name: "Ω" },
  ];
  const [live, ended] = [
    await table({ seats, clock: { move_seconds: 86_400 } }),
    await table({ seats, board: { box_rows: 2, box_cols: 2 }, rated: true, visibility: "public" }),
  ];
  await live.draw("h00 h11");
  await play(await ended.state());
  const cup = await api("POST", "/v1/tournaments", {
    name: "Δ",
    format: "knockout",
  });
  await api("PUT", `/v1/tournaments/${cup.id}/players/1`);
  const token = await tokenFor({ player_id: "1" });
  for (const [path, credential, shown, ...taps] of [
    [`/view/${live.id}?`, token, "#share", "#open-menu"],
    [`/view/${ended.id}?`, token, "#review summary", "#ask"],
    ["/play?", token, "#results li"],
    [`/tournaments/${cup.id}?`, token, "#own:not(:empty)"],
    ["/learn?", token, "#board"],
    ["/stats?player=1&", KEY, ".heat"],
    ["/console?player=1&", KEY, ".facts"],
    [`/console?game=${ended.id}&`, KEY, "#board"],
    ["/console?tab=tournaments&", KEY, ".sheet", "#view button"],
    [`/v1/games/${ended.id}/replay.svg?theme=dark&`, "", "rect"],
  ]) {
    const page = await open(`${path}lang=qaa#token=${credential}`, { colorScheme: "dark" });
    for (const selector of taps) await page.locator(selector).first().click();
    await page.locator(shown).first().waitFor();
    assert.deepEqual(await leftovers(page), [], path);
    assert.match(await page.title(), /<β>&/);
    assert.equal(await page.locator("img:not([src$='own/files/logo.svg'])").count(), 0);
    await page.context().close();
  }
  assert.equal(
    (await fetch(`${API}/view/assets/latest/own/files/logo.svg`)).headers.get("Content-Type"),
    "image/svg+xml",
  );
});
