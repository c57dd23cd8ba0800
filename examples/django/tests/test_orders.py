def test_an_order_is_listed(api):
    order = api("/orders", {"item": "tea", "quantity": 1})
    assert order in api("/orders")["orders"]


def test_total(api):
    assert api("/orders", {"item": "mug", "quantity": 3})["total"] == 15
