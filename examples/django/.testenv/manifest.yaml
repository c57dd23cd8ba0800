apiVersion: testenv/v1
repo: shop
phases:
  launch:
    compose: compose.yaml
    checkpoint:
      key: [shop/migrations, requirements.txt] # migrate runs again only when these change
  test:
    policy: run-all
    include: [.testenv/api/*.yaml]
    actions:
      - name: health
        invoke: { http: web/health }
        expect: { json: { status: ok } }

      - name: pytest
        invoke: { run: python3 -m pytest --junitxml=junit.xml }
        junit: junit.xml
        rerun: python3 -m pytest --junitxml=junit.xml {tests}
