from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from shop.payments import gateway, online, refunds


@csrf_exempt
@require_POST
def stripe_webhook(request: HttpRequest) -> HttpResponse:
    """It answers 200 only once the news is stored. After anything else Stripe sends it again."""
    try:
        match gateway.read_webhook(request.body, request.headers.get("Stripe-Signature", "")):
            case gateway.Session() as session:
                online.apply(session)
            case gateway.RefundReport() as report:
                refunds.apply(report)
    except gateway.BadWebhook:
        return HttpResponse(status=400)
    except gateway.GatewayError:
        return HttpResponse(status=503)
    return HttpResponse()
