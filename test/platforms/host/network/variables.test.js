import { expect, test } from "vitest";
import { movedVariables } from "../../../../src/platforms/host/network/variables.js";
import { folder } from "../../../support/repo.js";

const forwards = [5432, 6379, 1433, 80].map((port) => ({ port, to: { host: "127.0.0.1", port: 20_000 + port } }));

test.each([
  ["postgres://u:p@localhost:5432/shop", "postgres://u:p@localhost:25432/shop"],
  ["postgresql+asyncpg://u:p@localhost/shop", "postgresql+asyncpg://u:p@localhost:25432/shop"],
  ["jdbc:postgresql://127.0.0.1/shop", "jdbc:postgresql://127.0.0.1:25432/shop"],
  ["redis://[::1]:6379/0", "redis://127.0.0.1:26379/0"],
  ["http://shop.localhost", "http://shop.localhost:20080"],
  ["u:p@tcp(127.0.0.1:5432)/shop", "u:p@tcp(127.0.0.1:25432)/shop"],
  ["localhost:6379,other:6379,localhost:5432", "localhost:26379,other:6379,localhost:25432"],
  ["host=localhost port=5432 dbname=shop", "host=localhost port=25432 dbname=shop"],
  ["Server=localhost,1433;Database=shop", "Server=localhost,21433;Database=shop"],
  ["Host=db.example;Port=5432", undefined],
  ["postgres://db.example/shop?port=5432", undefined],
  ["postgres://notlocalhost:5432/shop", undefined],
  ["http://localhost.example/", undefined],
  ["localhost:54321", undefined],
  ["5432", undefined],
])("%s becomes %s", (VALUE, moved) => {
  expect(movedVariables({ VALUE }, [], forwards).VALUE).toBe(moved);
});

test("a bare port moves unless its host is another machine", () => {
  const env = { PGPORT: "5432", DB_PORT: "5432", DB_HOST: "localhost", OLD_PORT: "5432", OLD_HOST: "db.example" };
  expect(movedVariables({ ...env, SUPPORT: "80" }, [], forwards)).toEqual({ PGPORT: "25432", DB_PORT: "25432" });
});

test("values of .env files are exported only where they move, expanded, and never over the caller's", () => {
  const lines = [
    "DB_PORT=5432",
    "USER=shop",
    'export DATABASE_URL="postgres://${USER}@localhost:${DB_PORT}/dev" # ours',
    "CACHE=redis://localhost",
    "QUEUE=redis://localhost/1",
  ];
  const stack = folder({ ".env": `\uFEFF${lines.join("\r\n")}\r\n` });
  const command = folder({ ".env/bin/python": "", ".env.test": "QUEUE=redis://localhost/2" });
  expect(movedVariables({ CACHE: "memory://" }, [stack, command], forwards)).toEqual({
    DB_PORT: "25432",
    DATABASE_URL: "postgres://shop@localhost:25432/dev",
    QUEUE: "redis://localhost:26379/2",
  });
});
