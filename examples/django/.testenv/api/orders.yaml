actions:
  - name: new order
    each: .testenv/api/orders.csv
    invoke:
      http: POST web/orders
      body: { item: "{row.item?}", quantity: "{row.quantity}" } # with ?, a blank cell leaves the key out
    expect: { status: "{row.status}", returns: "{row.returns}" }
