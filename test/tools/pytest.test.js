import { expect, test } from "vitest";
import { runActions } from "../actions/suite.js";

const source = ({ top = "", first = 1 } = {}) => `${top}import random, pytest

@pytest.fixture
def database():
    raise ConnectionError("no database")

@pytest.mark.parametrize("n", [1, 2])
def test_adds(n):
    pass

class TestCart:
    def test_totals(self):
        assert ${first} == 1
        assert random.random() == 2

def test_stored(database):
    pass

@pytest.mark.skip(reason="not yet")
def test_later():
    pass
`;

test("each case of pytest is a test, whose signature follows the code that failed", async () => {
  const run = async (change) => {
    const actions = { unit: { invoke: { run: "python3 -m pytest --junitxml=report.xml" }, junit: "report.xml" } };
    return (await runActions(actions, { files: { "tests/test_cart.py": source(change) } })).action("unit").tests;
  };
  const [base, moved, earlier] = await Promise.all([run(), run({ top: "\n\n" }), run({ first: 0 })]);
  expect(base).toMatchObject([
    { name: "tests.test_cart > test_adds[1]", status: "pass" },
    { name: "tests.test_cart > test_adds[2]", status: "pass" },
    {
      name: "tests.test_cart.TestCart > test_totals",
      status: "fail",
      source: { file: "tests/test_cart.py", line: 14 },
    },
    { name: "tests.test_cart > test_stored", status: "error", reason: expect.stringContaining("no database") },
    { name: "tests.test_cart > test_later", status: "skip", skipped: "declared", reason: "not yet" },
  ]);
  expect(moved[2].signature).toBe(base[2].signature);
  expect(earlier[2].signature).not.toBe(base[2].signature);
});
