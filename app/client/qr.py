"""A device link as a QR code."""

from io import BytesIO

import segno
from flask import Blueprint, Response, request

from app.infrastructure.http.limits import RateLimit, limited

blueprint = Blueprint("qr", __name__)

LONGEST_LINK = 400


@blueprint.post("/me/qr")
@limited(RateLimit("QR codes", by_address="600/minute"))
def qr_code() -> Response:
    """The body is the link. It holds a token, so it is never part of an address, which would be logged."""
    request.max_content_length = LONGEST_LINK
    picture = BytesIO()
    segno.make_qr(request.get_data(), error="M").save(picture, kind="svg", light="#fff", omitsize=True)
    return Response(picture.getvalue(), mimetype="image/svg+xml")
