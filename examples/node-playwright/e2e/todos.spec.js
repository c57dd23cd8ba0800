const { expect, test } = require("@playwright/test");

test("a new todo survives a reload", async ({ page }) => {
  await page.goto("/");
  await page.getByLabel("New todo").fill("buy milk");
  await page.getByRole("button", { name: "Add" }).click();
  await expect(page.getByRole("listitem").last()).toHaveText("buy milk");

  await page.reload();
  await expect(page.getByRole("listitem").last()).toHaveText("buy milk");
});
