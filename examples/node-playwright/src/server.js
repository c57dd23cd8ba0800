const { readFileSync } = require("node:fs");
const { createServer } = require("node:http");
const { json } = require("node:stream/consumers");
const { Pool } = require("pg");

const db = new Pool({ connectionString: process.env.DATABASE_URL });
db.on("error", (error) => console.error(error.message));
const page = readFileSync(`${__dirname}/index.html`);

async function todos(request) {
  if (request.method === "POST") await db.query("insert into todos (title) values ($1)", [(await json(request)).title]);
  return (await db.query("select * from todos order by id")).rows;
}

createServer(async (request, response) => {
  if (request.url === "/") return response.writeHead(200, { "content-type": "text/html" }).end(page);
  if (request.url !== "/api/todos") return response.writeHead(404).end();
  try {
    const body = JSON.stringify(await todos(request));
    response.writeHead(200, { "content-type": "application/json" }).end(body);
  } catch (error) {
    console.error(error);
    response.writeHead(500).end();
  }
}).listen(3000);
