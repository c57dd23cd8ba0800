from django.core.validators import MinValueValidator
from django.db import models


class Order(models.Model):
    item = models.CharField(max_length=40)
    quantity = models.IntegerField(validators=[MinValueValidator(1)])
