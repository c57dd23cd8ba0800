import { get } from "node:http";
import { json } from "node:stream/consumers";

const [url, count] = process.argv.slice(2);
for (let index = 0; index < Number(count); index++) {
  const response = await new Promise((resolve, reject) => get(url, resolve).on("error", reject));
  if (response.statusCode !== 200 || (await json(response)).status !== "ok") throw new Error("wrong answer");
}
