import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { connectEngine, EngineError } from "../../../../src/platforms/docker/engine/engine.js";
import { demultiplex } from "../../../../src/platforms/docker/engine/frames.js";
import { docker } from "../../../support/docker.js";
import { unique } from "../../../support/repo.js";

async function connect() {
  const engine = await connectEngine(process.env);
  onTestFinished(() => engine.close());
  return engine;
}

async function textsOf(frames) {
  const texts = { stdout: "", stderr: "" };
  for await (const { stream, data } of frames) texts[stream] += data.toString("latin1");
  return texts;
}

test("a container's life is seen by every listener, and its two streams are kept apart", async () => {
  const engine = await connect();
  const name = unique("client");
  const heard = [[], []];
  for (const actions of heard) {
    const onEvent = ({ Action, Actor }) => Actor.Attributes.name === name && actions.push(Action);
    await engine.events.listen({ onEvent, onError() {} });
  }
  const id = await engine.containers.create(
    { Image: "testbox:1", Cmd: ["sh", "-c", "echo out; echo err >&2; exit 7"] },
    { name },
  );
  onTestFinished(() => engine.containers.remove(id));
  await engine.containers.start(id);
  expect(await docker("wait", id)).toBe("7");
  expect(await textsOf(engine.containers.logs(id))).toEqual({ stdout: "out\n", stderr: "err\n" });
  await engine.containers.remove(id);
  const life = ["create", "start", "die", "destroy"];
  await expect.poll(() => heard).toEqual([life, life]);

  const error = await engine.containers.inspect(id).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(EngineError);
  expect(error).toMatchObject({ status: 404, message: `No such container: ${id}` });
});

test("the API version is one that the engine accepts", async () => {
  const range = await docker("version", "--format", "{{.Server.MinAPIVersion}} {{.Server.APIVersion}}");
  const [oldest, newest, used] = [...range.split(" "), (await connect()).api.apiVersion].map((v) => +v.split(".")[1]);
  expect(used).toBe(Math.max(oldest, Math.min(newest, 45)));
});

test("an aborted request rejects with the signal's reason", async () => {
  const signal = AbortSignal.abort(new Error("interrupted"));
  await expect((await connect()).containers.list({}, { signal })).rejects.toThrow(/^interrupted$/);
});

test("frames survive any cutting into chunks, and a cut-off frame is an error", async () => {
  const frames = fc.array(fc.tuple(fc.constantFrom("stdout", "stderr"), fc.string()));
  const property = fc.asyncProperty(frames, fc.integer({ min: 1, max: 20 }), async (sent, size) => {
    const wire = sent.map(
      ([stream, text]) =>
        `${stream === "stdout" ? "\x01" : "\x02"}\0\0\0\0\0\0${String.fromCharCode(text.length)}${text}`,
    );
    const chunks = (wire.join("").match(new RegExp(`.{1,${size}}`, "gs")) ?? []).map((part) => Buffer.from(part));
    const textOf = (wanted) => sent.flatMap(([stream, text]) => (stream === wanted ? text : [])).join("");
    expect(await textsOf(demultiplex(chunks))).toEqual({ stdout: textOf("stdout"), stderr: textOf("stderr") });
  });
  await fc.assert(property, { seed: 1 });
  await expect(textsOf(demultiplex([Buffer.from("\x01\0\0\0\0\0\0\x05ab")]))).rejects.toThrow(/cut .* short/);
});
