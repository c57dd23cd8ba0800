// The table: what a pull request does to the project, and what the gate must decide.

export const AWKWARD = `takes "it's" $(echo x) [a+b] (1|2) > \\d*?`;

const test = (group, title, ...does) => ({ group, title, does: [["asks", "counter"], ...does] });

/** The project on main. On a red one, "rounds" fails, before most other tests. */
export function mainProject(red) {
  return {
    values: { cents: red ? 7 : 5, total: 3, tax: 2, stock: 9 },
    files: {
      cart: {
        setUp: [["asks", "database"]],
        tests: [
          test("cart", "starts empty"),
          test("cart", "rounds", ["equals", "cents", 5]),
          test("cart", "totals", ["equals", "total", 3]),
        ],
      },
      orders: {
        tests: [
          test("orders", "pays", ["asks", "bank"]),
          test("orders", AWKWARD, ["equals", "tax", 2]),
          test("orders", "ships", ["equals", "stock", 9]),
        ],
      },
    },
  };
}

const ONCE = `x${".".repeat(999)}`;
const find = ({ files }, title) =>
  Object.values(files)
    .flatMap(({ tests }) => tests)
    .find((each) => each.title === title);
const editCode = ({ values }) => Object.assign(values, { unused: 1 });
const addSilentCheck = (project) =>
  Object.assign(project, { around: "! grep -q banned shop.*; a=$?; RUNNER && exit $a" });
const editor = (wanted) => (name, edit, more) => ({ name, wanted, edit, ...more });
const [passes, blocks] = [editor("pass"), editor("block")];

/**
 * `edit` changes the project. `world` is how the outside answers from then on. `red` rows need a known failure, and
 * `needs` a feature of the runner. `main` changes the project before the pull request is made.
 */
export const CHANGES = [
  passes("no code changes", () => {}),
  passes("lines are added above", ({ files }, { comment }) => Object.assign(files.cart, { top: [comment, comment] })),
  passes("a file moves", (project) =>
    Object.assign(project, { files: { basket: project.files.cart, orders: project.files.orders } }),
  ),
  passes("a test is renamed", (project) => Object.assign(find(project, "rounds"), { title: "rounds to cents" })),
  passes("a namesake is added", ({ files }) => Object.assign(files, { basket: { tests: [test("cart", "rounds")] } })),
  passes("a harmless flag is added", (project, { idle }) => Object.assign(project, { flags: [idle] })),
  passes("the known failure is fixed", ({ values }) => Object.assign(values, { cents: 5 }), { red: true }),
  passes("an outage breaks main too", () => {}, { world: { bank: "x" } }),
  passes("an outage meets a change to code", editCode, { world: { bank: "x" } }),

  blocks("the code breaks a test", ({ values }) => Object.assign(values, { total: 4 })),
  blocks("the code breaks a test with an awkward name", ({ values }) => Object.assign(values, { tax: 4 })),
  blocks("a new test fails", ({ files }) => files.orders.tests.push(test("orders", "refunds", ["equals", "tax", 0]))),
  blocks(
    "a new namesake of the known failure fails",
    ({ files }) => Object.assign(files, { basket: { tests: [test("cart", "rounds", ["raises", "no"])] } }),
    { red: true },
  ),
  blocks("a file no longer loads", ({ files }, { missingImport }) =>
    Object.assign(files.orders, { top: [missingImport] }),
  ),
  blocks("a hook breaks", ({ files }) => Object.assign(files.orders, { setUp: [["raises", "no schema"]] })),
  blocks("the runner quits midway with 0", (project) => find(project, "pays").does.push(["quits"])),
  blocks("the known failure gets another value", ({ values }) => Object.assign(values, { cents: 500 }), { red: true }),
  blocks("one test spoils a later one", (project) => find(project, "pays").does.push(["sets", "stock", 0])),
  blocks("the code makes a test spoil one long after it", ({ values }) => Object.assign(values, { spare: 0 }), {
    storedRuns: 10,
    main(project) {
      const many = Array.from({ length: 60 }, (_, at) => test("orders", `case ${at}`));
      project.values.spare = 9;
      find(project, "pays").does.push(["copies", "stock", "spare"]);
      project.files.orders.tests.splice(1, 0, ...many);
    },
  }),
  blocks("the code breaks a silent second command", ({ values }) => Object.assign(values, { banned: 1 }), {
    red: true,
    main: addSilentCheck,
  }),
  passes("a silent second command stays content", editCode, {
    red: true,
    main: addSilentCheck,
  }),
  blocks(
    ".only hides a regression",
    (project, { only }) => {
      Object.assign(find(project, "pays"), { only: true });
      Object.assign(project, { flags: [only], values: { ...project.values, stock: 0 } });
    },
    { needs: "only" },
  ),
  blocks("bailing out hides a regression", ({ values }) => Object.assign(values, { total: 4 }), {
    red: true,
    needs: "bail",
    main: (project, { bail }) => Object.assign(project, { flags: [bail] }),
  }),
  blocks("a regression in a file that does not load on main", ({ values }) => Object.assign(values, { stock: 0 }), {
    red: true,
    main: ({ files }, { missingImport }) => Object.assign(files.orders, { top: [missingImport] }),
  }),

  passes("a test fails once", editCode, { world: { bank: ONCE } }),
  passes("a hook fails once", editCode, { world: { database: ONCE } }),
  passes("a hook fails once, with no rerun", () => {}, {
    world: { database: ONCE },
    main: (project) => Object.assign(project, { rerun: false }),
  }),
  blocks("a new race fails 40% of the time", (project) => find(project, "ships").does.push(["asks", "lock"]), {
    world: { lock: "x.x.." },
    // The decision must not depend on how busy the machine is.
    main: (project) => Object.assign(project, { gate: { repeatBudget: 3600 } }),
  }),
  passes("a test in quarantine breaks", ({ values }) => Object.assign(values, { total: 4 }), {
    main: (project) =>
      Object.assign(project, { gate: { quarantine: [{ test: "unit > *totals", reason: "unsteady" }] } }),
  }),
];
