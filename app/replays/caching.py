"""What caches may keep of a replay."""

from flask import Response, request

SETTLED_SECONDS = 300


def cacheable(response: Response, *, settled: bool) -> Response:
    """Lets caches keep what is settled. Anything else is asked about each time, and sent only if changed."""
    if settled:
        response.cache_control.public, response.cache_control.max_age = True, SETTLED_SECONDS
    else:
        response.cache_control.private = response.cache_control.no_cache = True
    response.add_etag(weak=True)
    response.make_conditional(request)
    return response
