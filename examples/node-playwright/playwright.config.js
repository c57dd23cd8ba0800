const { defineConfig } = require("@playwright/test");

module.exports = defineConfig({
  testDir: "e2e",
  reporter: [["list"], ["junit", { outputFile: "junit.xml" }]],
  use: {
    baseURL: "http://localhost:3000",
    screenshot: "only-on-failure",
    // Set CHROMIUM to use a browser that is installed already.
    launchOptions: { executablePath: process.env.CHROMIUM },
  },
});
