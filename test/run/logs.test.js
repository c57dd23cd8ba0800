import { expect, onTestFinished, test } from "vitest";
import { noEngine, testenv } from "../support/cli.js";
import { folder, manifest } from "../support/repo.js";

const SERVER = `import { createServer } from "node:http";
createServer(({ url, headers }, response) => {
  console.log(url, headers.authorization ?? "-", headers.cookie ?? "-", "end");
  if (url === "/login") response.setHeader("set-cookie", "sid=cookie-77x");
  response.end(JSON.stringify({ token: "token-of-the-reply-77x", pin: "pin-77x" }));
}).listen(process.env.PORT, "127.0.0.1", () => console.log("listening"));`;

async function stop(command) {
  command.kill();
  await command;
}

test("a followed log hides the tokens of a test that starts later, while that test still runs", async () => {
  const sequence = [
    { name: "login", invoke: { http: "app/login" }, secret: true },
    { name: "use", invoke: { http: "app/use/{{login.token}}/{{login.pin}}", headers: { authorization: "key-77x" } } },
    { name: "wait", invoke: { run: "tail -f /dev/null" } },
  ];
  const phases = {
    launch: { processes: { app: { run: `"${process.execPath}" server.mjs` } } },
    test: { actions: [{ name: "t", invoke: { sequence } }] },
  };
  const dir = folder({ ...manifest({ phases }), "server.mjs": SERVER });
  const options = { env: noEngine };
  onTestFinished(() => testenv(dir, ["down"], options));
  expect((await testenv(dir, ["up"], options)).exitCode).toBe(0);
  let followed = "";
  const following = testenv(dir, ["logs", "--follow"], options);
  onTestFinished(() => stop(following));
  following.stdout.on("data", (chunk) => {
    followed += chunk;
  });
  await expect.poll(() => followed).toContain("listening");

  const testing = testenv(dir, ["test"], options);
  onTestFinished(() => stop(testing));
  await expect.poll(() => followed).toMatch(/^\/use.* end$/m);
  expect(followed).toContain(
    "/use/[redacted:response]/[redacted:login] [redacted:authorization] sid=[redacted:cookie]",
  );
});
