from django.urls import path

from . import views

urlpatterns = [
    path("health", views.health),
    path("orders", views.orders),
    path("orders/<int:id>", views.order),
]
