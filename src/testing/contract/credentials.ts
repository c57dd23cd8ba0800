import { deepEqual, equal, ok } from "node:assert/strict";
import { engineOf } from "../../platforms/docker/connection.js";
import type { Echo } from "./echo-origin.js";
import { type Origins, wget } from "./origins.js";
import type { SampleRun } from "./sample-run.js";
import type { Suite } from "./suite.js";

export const SECRET_NAME = "CONTRACT_TOKEN";

const SENDING = `--header "Authorization: Bearer $TOKEN" --post-data "token=$TOKEN"`;

/** `web` holds the credential as `$TOKEN`. It is meant for api.invalid; other.invalid is allowed too, on the same origin. */
export async function credentials(suite: Suite, run: SampleRun, { allowed }: Origins, secret: string): Promise<void> {
  const [api, other] = ["api", "other"].map((name) => `${name}.invalid:${allowed.port}`);
  const placeholder = await run.sh("web", 'echo "$TOKEN"');
  const holding = (value: string): Partial<Echo> => ({ authorization: `Bearer ${value}`, body: `token=${value}` });
  const pick = ({ authorization, body }: Partial<Echo> = {}): Partial<Echo> => ({ authorization, body });
  /** What the origin last received, and what the service printed. */
  const send = async (script: string): Promise<[Echo | undefined, string]> => {
    allowed.requests.length = 0;
    const printed = await run.sh("web", script);
    return [allowed.requests.at(-1), printed];
  };
  const throughProxy = (request: string): string =>
    `proxy=\${http_proxy#http://}; printf "${request}" | timeout 30 nc "\${proxy%:*}" "\${proxy##*:}"`;

  await suite.row("a service gets a placeholder in place of the secret", async () => {
    const argv = ["sh", "-c", "env; cat /proc/1/environ /proc/1/cmdline"];
    const { stdout } = await run.exec("web", { argv, env: { FROM_THE_MANIFEST: secret } });
    ok(placeholder !== "" && stdout.includes(placeholder), "the variable is empty");
    ok(!stdout.includes(secret), "the secret is in the container");
  });
  for (const direct of [false, true]) {
    const way = direct ? "without the proxy variables" : "through the proxy";
    await suite.row(`${way}, the credential's host gets the secret, and its echo is the placeholder`, async () => {
      const [received, printed] = await send(wget(`http://${api}/echo`, { direct, flags: SENDING }));
      deepEqual(pick(received), holding(secret));
      deepEqual(pick(JSON.parse(printed)), holding(placeholder));
    });
  }
  await suite.row("a forged Host header does not carry the secret to another host", async () => {
    const [received] = await send(wget(`http://${other}/echo`, { flags: `${SENDING} --header "Host: ${api}"` }));
    deepEqual(pick(received), holding(placeholder));
  });
  await suite.row("a redirect does not carry the secret to another host", async () => {
    const [received] = await send(wget(`http://${api}/redirect?to=http://${other}/echo`, { flags: SENDING }));
    deepEqual([received?.url, pick(received)], ["/echo", holding(placeholder)]);
  });
  await suite.row("a CONNECT tunnel passes the placeholder untouched", async () => {
    const inner = String.raw`GET /echo HTTP/1.0\r\nAuthorization: Bearer $TOKEN\r\n\r\n`;
    const [received] = await send(throughProxy(String.raw`CONNECT ${api} HTTP/1.1\r\n\r\n${inner}`));
    equal(received?.authorization, `Bearer ${placeholder}`);
  });
  await suite.row("the engine shows the secret in no container's settings", async () => {
    const { context } = run;
    const shown = JSON.stringify(await (await engineOf(context)).containers.inspectAll({ name: [context.place.slot] }));
    ok(shown.includes(placeholder) && !shown.includes(secret), "docker inspect shows it");
  });
}
