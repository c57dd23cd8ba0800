import json

from django.db import connection
from django.forms import modelform_factory
from django.http import JsonResponse
from django.shortcuts import get_object_or_404

from .models import Order

PRICE = 5

OrderForm = modelform_factory(Order, fields=["item", "quantity"])


def as_json(order):
    return {"id": order.id, "item": order.item, "total": order.quantity * PRICE}


def health(request):
    connection.ensure_connection()
    return JsonResponse({"status": "ok"})


def orders(request):
    if request.method != "POST":
        return JsonResponse({"orders": [as_json(order) for order in Order.objects.order_by("id")]})
    form = OrderForm(json.loads(request.body))
    if not form.is_valid():
        return JsonResponse({"errors": form.errors}, status=400)
    return JsonResponse(as_json(form.save()), status=201)


def order(request, id):
    return JsonResponse(as_json(get_object_or_404(Order, id=id)))
