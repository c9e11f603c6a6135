# Loaded with the package, so that `shared_task` sends to this app's queue from any process.
from shop.celery import app as celery_app

__all__ = ["celery_app"]
