apiVersion: testenv/v1
repo: status
phases:
  launch:
    kubernetes:
      helm:
        chart: chart
        values: chart/values-ci.yaml
        set: { settings.banner: "Test run {slot}" }
      build: { example/status: . } # built from this folder, in place of the published image
  test:
    actions:
      - name: the page is served
        invoke: { http: status/ }
        expect: { contains: <h1>Status</h1> }

      - name: the chart's values reach the page
        invoke: { http: status/config/settings.json }
        expect: { json: { banner: "Test run {slot}" } }

      - name: the server is not root
        invoke: { run: id -u, service: status }
        expect: { equals: 65534 }
