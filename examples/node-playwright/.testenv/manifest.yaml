apiVersion: testenv/v1
repo: todos
phases:
  launch: { compose: compose.yaml }
  test:
    actions:
      - name: the list starts empty
        invoke: { http: web/api/todos }
        expect: { count: 0 }

      - name: e2e
        invoke: { run: npx playwright test }
        junit: junit.xml
        rerun: npx playwright test {tests.files} # a retry runs only the files that failed
        artifacts: test-results # screenshots of failures
