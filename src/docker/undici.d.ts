// undici's index also loads fetch, WebSocket, caches and mocks, which triples the time to import it.
declare module "undici/lib/dispatcher/pool.js" {
  export { Pool as default } from "undici";
}

declare module "undici/lib/api/index.js" {
  const api: object;
  export default api;
}
