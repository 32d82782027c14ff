// report.html in a real browser. Without Chromium these are skipped; .ci/run installs it.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { classPage } from "../../report/class/page";
import { folder } from "../helpers";
import { classicBug, finished, gradeText, wordle } from "../wordle/submissions";

const executablePath =
  process.env.CHROMIUM ??
  process.env.PATH.split(delimiter)
    .map((path) => join(path, "chromium"))
    .find(existsSync);
const NASTY = '</script><b>x</b><img src="http://127.0.0.1:9/x" onerror="document.title=1">';

describe.runIf(executablePath)("a report of 3,000 students", () => {
  let browser, page;
  const requests = [];
  const errors = [];
  const usernames = () => page.locator("#students tbody th").allTextContents();

  beforeAll(async () => {
    const texts = [finished(), `${classicBug()}\nconsole.log(${JSON.stringify(NASTY)});`];
    const results = [await gradeText(texts[0]), await gradeText(texts[1])];
    const all = Array.from({ length: 3000 }, (_, i) => {
      const kind = Number(i % 3 === 2);
      const { score } = results[kind];
      const grade = {
        username: `student-${i + 1}`,
        status: "graded",
        rawScore: score,
        total: score,
        maxScore: 100,
        daysLate: 0,
        adjustment: 0,
        notes: [],
      };
      return {
        name: i === 2 ? NASTY : `Synthetic Zoë ${i + 1}`,
        grade,
        result: results[kind],
        text: texts[kind],
      };
    });
    browser = await chromium.launch({ executablePath });
    page = await browser.newPage();
    page.on("request", (request) => requests.push(request.url()));
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(
      pathToFileURL(join(folder({ "report.html": classPage(all, wordle) }), "report.html")).href,
    );
  });
  afterAll(() => browser?.close());

  test("shows some rows at a time, and finds any student", async () => {
    expect(await usernames()).toHaveLength(200);
    await page.click("#more");
    expect(await usernames()).toHaveLength(400);
    await page.fill("#search", "zoe 2999");
    expect(await usernames()).toEqual(["student-2999"]);
  });

  test("says in words what its colours and bars show", async () => {
    expect(await page.locator("article").innerText()).toMatch(
      /expected\s+G----\s+yours\s+G-Y--[^]*1,000 students/,
    );
    expect(await page.locator(".charts").innerText()).toMatch(/100%\s+2000[^]*3c Yellows\s+66%/);
  });

  test("filters, sorts and opens a student by keyboard alone, with their text as text", async () => {
    await page.reload();
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press("Tab", "Enter");
    expect(await page.textContent("#count")).toContain("1000 of 3000 students: Yellow whenever");
    await press("Tab", "Tab", "Enter");
    expect((await usernames())[0]).toBe("student-3000");
    await press(
      "Enter",
      ...new Array(await page.locator("#students thead th").count()).fill("Tab"),
      "Enter",
    );

    const detail = await page.locator("dialog").innerText();
    for (const part of [
      `${NASTY} (student-3)`,
      `| ${NASTY}`,
      "By concatenation",
      "export class Hint",
    ])
      expect(detail).toContain(part);
    expect(await page.locator("dialog b, img").count()).toBe(0);
    await press("Escape");
    expect(await page.evaluate("document.activeElement.textContent")).toBe("student-3");
  });

  test("has made no network request, and had no error", () => {
    expect(requests.filter((url) => !url.endsWith("/report.html"))).toEqual([]);
    expect(errors).toEqual([]);
  });
});
